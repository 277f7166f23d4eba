"""Requests and attempts, while the table changes around them."""

import pytest

from characters import services
from rpgtools.campaigns.audiences import GM_ONLY
from tests.factories import BrawnNPCFactory, BrawnPCFactory
from tests.table import words


def test_each_answer_to_a_private_request_is_seen_by_its_own_player(table):
    cast = [table.ox, table.wren]
    preview = words(table.send(table.gm, cast, do="", audience="gm"))
    assert "only the GM" in preview
    assert "by whoever you ask" in preview
    for seat, request in zip(
        (table.ann, table.ben), table.ask(cast, audience=GM_ONLY), strict=True
    ):
        table.answer(seat, request)
    ann = table.history(table.ann)
    assert "Ox: Brawn" in ann
    assert "Wren: Brawn" not in ann


@pytest.mark.parametrize("opposed", [False, True])
def test_whoever_takes_over_a_character_sees_their_answer_to_a_private_request(table, opposed):
    foes = [BrawnNPCFactory(campaign=table.campaign, name="Troll", brawn=5)] * opposed
    (request,) = table.ask([table.ox, *foes], audience=GM_ONLY, title="Listen")
    with table.changing(table.ox) as act:
        services.hand_to(act, table.ox, table.ben)
    assert "Listen" not in table.page(table.ann)
    table.answer(table.ben, request)
    if opposed:
        table.settle(request)
    assert "Listen" in table.history(table.ben)


def test_a_player_is_told_when_their_attempt_is_dropped(table):
    attempt = table.contest(table.ann, [table.ox, table.wren], title="Trip her")
    table.post(table.gm, table.url("contest", attempt.uid), do="withdraw")
    assert "The GM drops Ann’s attempt, “Trip her”." in table.page(table.ann)
    assert "drops" not in table.page(table.ben)


def test_same_again_does_not_fall_to_another_character(table):
    BrawnPCFactory(seat=table.ann, name="Spare", brawn=1)
    table.contest(table.ann, [table.ox])
    with table.changing(table.ox) as act:
        services.retire(act, table.ox, retired=True)
    answer = table.post(table.ann, table.url("contest"), do="again", audience="table")
    assert "not yours to play now" in words(answer)
    assert table.campaign.contests.count() == 1


def test_same_again_is_at_least_as_secret_as_the_form_says_and_as_last_time(table):
    def again(**form):
        table.send(table.ann, [table.ox], do="again", **form)
        return table.campaign.contests.values_list("audience", "blind").latest("pk")

    table.contest(table.ann, [table.ox])
    assert again(audience="table") == ("table", False)
    assert again(audience="gm", blind=True) == ("chosen", True)
    assert again(audience="table") == ("chosen", True)


def test_the_button_counts_players_and_not_their_characters(table):
    second = BrawnPCFactory(seat=table.ann, name="Calf")
    assert "Ask 1 player " in words(table.send(table.gm, [table.ox, second], do=""))
    assert "Ask 2 players" in words(table.send(table.gm, [table.ox, table.wren], do=""))
