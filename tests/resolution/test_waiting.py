"""A contest means what it meant when it was sent, and nobody leaves one silently."""

import pytest
from django.urls import reverse

from characters import disclosure, services
from characters.models import Character
from resolution.models import Progress
from rpgtools.campaigns import seating
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.refusal import Refusal
from tests.factories import BrawnNPCFactory, BrawnPCFactory, SeatFactory
from tests.markup import Page
from tests.table import words


@pytest.fixture
def troll(table):
    return BrawnNPCFactory(campaign=table.campaign, name="Troll", brawn=5)


@pytest.fixture
def cub(table):
    """Ann's second character, whom the GM has yet to approve."""
    return BrawnPCFactory(seat=table.ann, name="Cub", brawn=3, draft=True)


def rebuild(table, seat, character, brawn):
    return table.post(seat, reverse("build", args=[character.uid, "brawn"]), brawn=brawn)


def brawn_of(character):
    return Character.objects.get(pk=character.pk).body.brawn


def retire(table, character):
    with table.changing(character) as act:
        services.retire(act, character, retired=True)


def settling(table, contest):
    return table.get(table.gm, table.url("contest", contest.uid))


def press(table, seat, response, do="", **changes):
    form = Page(response).forms[0]
    return table.post(seat, form.action, form.values | changes, do=do)


def test_an_attempt_holds_the_build_until_it_is_withdrawn(table, cub, troll):
    attempt = table.contest(table.ann, [cub, troll])
    assert "Cub is in a contest that is waiting" in words(rebuild(table, table.ann, cub, 1))
    assert "Cub is in a contest that is waiting" in words(
        table.get(table.ann, cub.get_absolute_url())
    )
    assert brawn_of(cub) == 3
    table.post(table.ann, table.url("contest", attempt.uid), do="withdraw")
    rebuild(table, table.ann, cub, 1)
    assert brawn_of(cub) == 1


def test_a_request_holds_the_build_only_once_it_is_answered(table, cub, troll):
    (request,) = table.ask([cub, troll])
    rebuild(table, table.ann, cub, 2)
    table.answer(table.ann, request)
    rebuild(table, table.ann, cub, 1)
    assert brawn_of(cub) == 2


def test_a_held_character_cannot_be_deleted(table, cub, troll):
    table.contest(table.ann, [cub, troll])
    with pytest.raises(Refusal, match="contest that is waiting"):
        table.do(table.ann, services.delete, cub)


def test_an_attempt_that_a_player_knows_nothing_of_holds_nothing_but_the_gm_is_told(table, cub):
    attempt = table.contest(table.ben, [table.wren, cub])
    rebuild(table, table.ann, cub, 1)
    assert (
        "When this was sent, Cub had “Brawn 3 + bonus 0 + a die”. "
        "That is now “Brawn 1 + bonus 0 + a die”."
    ) in words(settling(table, attempt))


def test_an_opponent_whose_sheet_turns_illegal_stays_in_and_is_named(table, cub):
    attempt = table.contest(table.ben, [table.wren, cub])
    rebuild(table, table.ann, cub, 9)
    form = settling(table, attempt)
    assert "Cub’s sheet now breaks a rule" in words(form)
    press(table, table.gm, form, "send")
    assert "Wren against Cub" in table.history(table.ben)
    assert not Character.objects.get(pk=cub.pk).locked


def test_a_retired_opponent_is_named_and_stays_in_until_the_gm_unticks_them(table, troll):
    attempt = table.contest(table.ann, [table.ox, troll])
    retire(table, troll)
    assert "Ox against Troll (retired)" in table.page(table.gm)
    redrawn = press(table, table.gm, settling(table, attempt))
    assert "Troll has been retired" in words(redrawn)
    assert Page(redrawn).forms[0].values["lineup"] == [f"{table.ox.uid}:1 {troll.uid}:2"]
    press(table, table.gm, redrawn, "send", lineup=f"{table.ox.uid}:1 {troll.uid}:2 -{troll.uid}")
    assert "Ox: Brawn" in table.history(table.ann)


def test_a_changed_setting_is_named_to_whoever_settles_or_answers(table, troll):
    attempt = table.contest(table.ann, [table.ox, troll])
    (request,) = table.ask([table.wren])
    table.post(table.gm, table.url("settings"), {"campaign-open_sheets": "on"}, do="save")
    told = "Since this was sent: The GM changes the settings. Players can read each other’s"
    assert told in words(settling(table, attempt))
    assert told in words(table.get(table.ben, table.url("contest", request.uid)))
    later = table.contest(table.ann, [table.ox, troll])
    assert "Since this was sent" not in words(settling(table, later))


@pytest.mark.parametrize("do", ["", "send"])
def test_a_players_form_says_that_their_opponent_has_gone_until_they_choose_again(table, troll, do):
    form = table.send(table.ann, [table.ox, troll], do="")
    retire(table, troll)
    form = press(table, table.ann, press(table, table.ann, form), do)
    assert "Troll is no longer there to act against" in words(form)
    assert not table.campaign.contests.exists()
    assert "no longer there" not in words(press(table, table.ann, form, against=""))


def test_the_gms_form_says_that_a_contestant_has_been_deleted(table):
    spy = BrawnNPCFactory(campaign=table.campaign, hidden=True)
    form = table.send(table.gm, [table.ox, spy], do="")
    table.do(table.gm, services.delete, spy)
    assert "has been deleted" in words(press(table, table.gm, form, "send"))
    assert not table.campaign.contests.exists()


def test_everyone_adds_the_party_and_drops_nobody(table, troll):
    form = table.send(table.gm, [troll], do="", lineup=f"+{troll.uid} *")
    lineup = f"{table.ox.uid}:1 {table.wren.uid}:1 {troll.uid}:2"
    assert Page(form).forms[0].values["lineup"] == [lineup]


def test_retiring_a_character_ends_the_request_that_waits_for_them(table):
    table.ask([table.ox, table.wren], title="Heave")
    retire(table, table.ox)
    assert "Ox has left the story, which ends the request, “Heave”." in table.page(table.ann)
    assert "Waiting for Ox" not in table.page(table.gm)
    assert "Waiting for Wren" in table.page(table.gm)
    assert "which ends" not in table.page(table.ben)


def test_deleting_a_contestant_ends_the_contest_and_says_so(table, cub):
    attempt = table.contest(table.ben, [table.wren, cub])
    table.do(table.ann, services.delete, cub)
    attempt.refresh_from_db()
    assert attempt.progress == Progress.WITHDRAWN
    assert "Cub has been deleted, which ends Ben’s attempt." in table.page(table.ben)
    assert "Ben’s attempt" not in table.page(table.ann)


def test_only_the_gm_is_told_which_hidden_npc_was_deleted(table):
    spy = BrawnNPCFactory(campaign=table.campaign, name="Spy", hidden=True)
    table.ask([table.ox, spy], audience=GM_ONLY)
    table.do(table.gm, services.delete, spy)
    assert "Spy has been deleted" in table.page(table.gm)
    assert "Spy" not in table.page(table.ann)
    assert "asks you" not in table.page(table.ann)


def test_same_again_keeps_what_has_been_typed(table):
    table.contest(table.ann, [table.ox], title="Lift the gate")
    table.send(table.ann, [table.ox], do="again", title="Hold it up", goal="Let them through")
    again = table.campaign.contests.latest("pk")
    assert (again.title, again.goal) == ("Hold it up", "Let them through")


@pytest.mark.parametrize("change", ["retired", "disguised"])
def test_same_again_says_that_its_opponent_has_gone(table, troll, change):
    table.settle(table.contest(table.ann, [table.ox, troll]))
    if change == "retired":
        retire(table, troll)
    else:
        with table.changing(troll):
            disclosure.set_alias(troll, "A washerwoman")
    answer = table.send(table.ann, [table.ox], do="again")
    assert "Troll is no longer there to act against" in words(answer)
    assert table.campaign.contests.count() == 1


def test_a_spec_cannot_act_for_another_players_character(table):
    with pytest.raises(Refusal, match="not yours to play"):
        table.contest(table.ann, [table.wren])


def disguise(table, npc, alias):
    with table.changing(npc):
        disclosure.set_alias(npc, alias)


def test_a_player_is_told_that_their_attempt_ended_when_its_hidden_opponent_is_deleted(
    table, troll
):
    table.contest(table.ann, [table.ox, troll])
    with table.changing(troll):
        disclosure.hide(troll)
    table.do(table.gm, services.delete, troll)
    assert "The GM drops Ann’s attempt." in table.page(table.ann)
    assert "deleted" not in table.page(table.ann)


def test_a_secret_attempt_stays_secret_when_its_player_is_removed(table):
    secretly = {"audience": only(table.ann), "title": "Pick her pocket"}
    attempt = table.contest(table.ann, [table.ox, table.wren], **secretly)
    table.do(table.gm, seating.remove, table.ann)
    press(table, table.gm, settling(table, attempt), "send")
    assert "Pick her pocket" in table.history(table.gm)
    assert "Pick her pocket" not in table.history(table.ben)


def test_an_answered_private_request_does_not_go_with_the_character(table, troll):
    (request,) = table.ask([table.ox, troll], audience=GM_ONLY, title="Poison the wine")
    table.answer(table.ann, request)
    with table.changing(table.ox) as act:
        services.hand_to(act, table.ox, table.ben)
    assert "Poison" not in table.page(table.ben)
    assert "Poison" in table.page(table.gm)


def test_a_new_false_name_is_kept_from_a_waiting_request_and_the_gm_is_warned(table, troll):
    (request,) = table.ask([table.ox, troll])
    disguise(table, troll, "A washerwoman")
    assert "Ox against Troll" in words(table.get(table.ann, table.url("contest", request.uid)))
    assert "players knew Troll as Troll. The log will say A washerwoman" in words(
        settling(table, request)
    )


def test_an_unmasked_opponent_is_still_the_opponent(table, troll):
    disguise(table, troll, "A washerwoman")
    attempt = table.contest(table.ann, [table.ox, troll])
    form = table.send(table.ann, [table.ox, troll], do="")
    with table.changing(troll) as act:
        disclosure.unmask(act, troll)
    assert "When this was sent" not in words(settling(table, attempt))
    assert Page(press(table, table.ann, form)).forms[0].values["against"] == [troll.uid]
    press(table, table.ann, form, "again")
    assert [str(s.character) for s in table.ann.contests.latest("pk").sides.all()] == [
        "Ox",
        "Troll",
    ]


def test_a_request_keeps_the_gms_words_for_its_result(table):
    (request,) = table.ask([table.ox], words="The rope frays", reason="It was cut")
    assert "rope" not in table.page(table.ann)
    table.answer(table.ann, request)
    assert "The rope frays" in table.history(table.ann)
    assert "It was cut" not in table.history(table.ann)
    assert "It was cut" in table.history(table.gm)


def test_a_retired_character_is_not_sent_along_with_a_request(table):
    retire(table, table.wren)
    with pytest.raises(Refusal, match="Wren has been retired"):
        table.ask([table.ox, table.wren])


def test_same_again_does_not_ignore_another_opponent(table, troll):
    table.contest(table.ann, [table.ox, table.wren])
    answer = table.send(table.ann, [table.ox, troll], do="again", goal="Bribe the troll")
    assert "chosen another opponent" in words(answer)


def test_same_again_gains_no_reader(table):
    cy = SeatFactory(campaign=table.campaign)
    table.contest(table.ann, [table.ox], audience=only(table.ann))
    table.send(table.ann, [table.ox], do="again", audience="chosen", readers=cy.uid)
    assert [each.seat for each in table.ann.contests.latest("pk").readers.all()] == [table.ann]


def test_sending_says_when_the_only_character_has_been_retired(table):
    retire(table, table.ox)
    assert "no character in play" in words(table.send(table.ann, [table.ox]))
