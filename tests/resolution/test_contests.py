"""The flow that every system's contests share, played with the tiny test system."""

import json

import pytest

from resolution.contests import rulings
from resolution.models import Contest
from rpgtools.campaigns.audiences import GM_ONLY, only
from rpgtools.campaigns.models import Entry, Part
from tests.factories import BrawnNPCFactory
from tests.markup import Page
from tests.table import words


@pytest.fixture
def troll(table):
    return BrawnNPCFactory(campaign=table.campaign, name="Troll", brawn=5)


def tools(table, entry, **form):
    return table.post(table.gm, table.url("entry_tools", entry.uid), **form)


def test_a_preview_logs_nothing(table):
    before = Entry.objects.count()
    assert "Brawn 4 + bonus 2" in words(
        table.send(table.ann, [table.ox], {}, {table.ox: {"bonus": 2}}, do="")
    )
    assert Entry.objects.count() == before
    assert not Contest.objects.exists()


def test_one_key_has_one_effect_and_a_new_key_another(table):
    for key, count in [("first", 1), ("first", 1), ("second", 2)]:
        table.send(table.ann, [table.ox], key=key)
        assert Contest.objects.count() == count


def test_same_again_repeats_the_last_choices(table):
    table.send(table.ann, [table.ox], {}, {table.ox: {"bonus": 2}})
    table.post(table.ann, table.url("contest"), do="again", audience="table")
    assert table.history(table.ann).count("Brawn 4 + bonus 2") == 2


def test_a_bad_number_is_a_field_error_and_logs_nothing(table):
    answer = table.send(table.ann, [table.ox], {}, {table.ox: {"bonus": "9" * 5000}})
    assert answer.status_code == 422
    assert "whole number from -3 to 3" in words(answer)
    assert not Contest.objects.exists()


def test_a_player_cannot_act_with_anothers_character_or_against_a_hidden_one(table):
    hidden = BrawnNPCFactory(campaign=table.campaign, name="Lurker", brawn=1, hidden=True)
    for who, why in [([table.wren], "not on offer"), ([table.ox, hidden], "no longer there")]:
        answer = table.send(table.ann, who, against=[c.uid for c in who[1:]])
        assert why in words(answer)
        assert "Lurker" not in words(answer)
    assert not Contest.objects.exists()


def test_each_side_reads_its_own_working_and_the_gm_all(table, troll, dice):
    dice([6], [1])
    table.contest(table.gm, [table.ox, troll])
    ann, ben, gm = (table.history(seat) for seat in (table.ann, table.ben, table.gm))
    assert all("Ox wins" in page for page in (ann, ben, gm))
    assert ["Brawn 4" in page for page in (ann, ben, gm)] == [True, False, True]
    assert ["Brawn 5" in page for page in (ann, ben, gm)] == [False, False, True]


def test_entries_stay_small_and_keep_the_names_of_their_moment(table, troll):
    entry = table.contest(table.gm, [table.ox, troll]).entry
    assert sum(len(json.dumps(part.data)) for part in entry.parts.all()) < 1000
    with table.changing(troll):
        troll.name = "Ogre"
        troll.save()
    assert "Ox against Troll" in table.history(table.ann)


def test_an_attempt_waits_for_the_gm_and_only_its_player_knows(table, troll):
    table.send(table.ann, [table.ox, troll], title="Shove it off the bridge")
    attempt = Contest.objects.get()
    assert "Waiting for the GM" in table.page(table.ann)
    assert "Shove it" in table.page(table.gm)
    assert "Shove it" not in table.page(table.ben)
    form = Page(table.get(table.gm, table.url("contest", attempt.uid))).forms[0]
    table.post(table.gm, form.action, form.values, do="send")
    assert "Shove it" in table.page(table.ben)
    assert "Waiting" not in table.page(table.ann)
    assert "settled or withdrawn" in words(
        table.post(table.gm, form.action, form.values, do="send")
    )


def test_a_player_can_withdraw_an_attempt_but_not_a_request(table, troll):
    attempt = table.contest(table.ann, [table.ox, troll])
    (request,) = table.ask([table.ox])
    assert (
        table.post(table.ben, table.url("contest", attempt.uid), do="withdraw").status_code == 404
    )
    table.post(table.ann, table.url("contest", attempt.uid), do="withdraw")
    assert "Only the GM" in words(
        table.post(table.ann, table.url("contest", request.uid), do="withdraw")
    )
    assert [c.progress for c in Contest.objects.order_by("pk")] == ["withdrawn", "asked"]


def test_a_request_arrives_filled_in_and_shows_who_has_yet_to_answer(table):
    table.send(
        table.gm, [table.ox, table.wren], {}, {table.ox: {"bonus": -1}}, do="ask", title="Heave"
    )
    form = Page(table.get(table.ann, table.url("table"))).form_with("send")
    assert form.values[f"{table.ox.uid}-bonus"] == ["-1"]
    assert table.post(table.ben, form.action, form.values, do="send").status_code == 404
    table.post(table.ann, form.action, form.values, do="send")
    assert "Waiting for Wren" in table.page(table.gm)
    assert "Waiting for Ox" not in table.page(table.gm)
    assert "Brawn 4 + bonus -1" in table.history(table.ann)


def test_a_request_against_a_hidden_npc_names_nobody(table):
    lurker = BrawnNPCFactory(campaign=table.campaign, name="Lurker", brawn=5, hidden=True)
    (request,) = table.ask([lurker, table.ox])
    page = table.get(table.ann, table.url("table")).content.decode()
    assert "asks you" in page
    assert "Lurker" not in page
    assert lurker.uid not in page
    table.answer(table.ann, request)
    table.settle(request)
    assert "Someone unseen" in table.history(table.ann)
    assert "Lurker" not in table.history(table.ann)


def test_a_blind_roll_hides_its_result_from_the_roller_until_revealed(table, dice):
    dice([6])
    entry = table.contest(table.ann, [table.ox], blind=True).entry
    assert "Blind" in table.history(table.ann)
    assert "Success" not in table.page(table.ann).split("Send")[1]
    assert "Success" in table.page(table.gm)
    tools(table, entry, do="reveal")
    assert "Success" in table.page(table.ben)
    assert "Brawn 4 +" not in table.page(table.ben)


def test_a_secret_contest_is_revealed_with_its_ruling_and_names_the_unseen(table, dice):
    spy = BrawnNPCFactory(campaign=table.campaign, name="Spy", brawn=4, hidden=True)
    dice([3], [3])
    contest = table.contest(table.gm, [spy, table.ox], audience=GM_ONLY)
    table.do(table.gm, rulings.rule_on, contest, spy.uid, "You feel watched", "Spies cheat")
    assert "unseen" not in table.history(table.ann)
    table.post(table.gm, f"/sheet/{spy.uid}/reveal/")
    tools(table, contest.entry, do="reveal")
    page = table.history(table.ann)
    assert "You feel watched" in page
    assert "Unseen at the time: Spy" in page
    assert "Spies cheat" not in page
    assert "Spies cheat" in table.history(table.gm)


def test_a_tie_waits_for_a_ruling_which_is_given_once(table, dice):
    dice([2], [4])
    contest = table.contest(table.gm, [table.ox, table.wren])
    assert "Evenly matched: Ox and Wren" in table.page(table.gm)
    table.post(table.gm, table.url("tie", contest.uid), do=f"rule:{table.wren.uid}")
    assert "Wren wins" in table.page(table.ann)
    assert "Evenly matched:" not in table.page(table.gm)
    assert "already" in words(table.post(table.gm, table.url("tie", contest.uid), do="rule:tie"))


def test_a_void_keeps_the_entry_and_has_its_audience(table):
    entry = table.contest(table.ann, [table.ox], audience=only(table.ann)).entry
    parts = Part.objects.filter(entry=entry).order_by("pk").values("data", "outcome", "reach")
    before = list(parts)
    redo = Page(tools(table, entry, do="redo", why_void="Wrong bonus")).forms[0]
    assert redo.values["lineup"] == [f"{table.ox.uid}:1"]
    assert redo.values["audience"] == ["chosen"]
    assert "Wrong bonus" in table.history(table.ann)
    assert "voids" not in table.history(table.ben)
    assert list(parts.all()) == before
    assert "void already" in words(tools(table, entry, do="void"))


def new_npcs(table, audience="table", count=1):
    typed = {"quick-name": "Bandit", "quick-count": count}
    answer = table.post(table.gm, table.url("add_to_scene"), typed, do="join", audience=audience)
    bandit = table.campaign.characters.filter(is_npc=True).earliest("pk")
    assert f"+{bandit.uid}" in answer["HX-Trigger"]
    return bandit


@pytest.mark.parametrize("do", ["send", "ask"])
def test_an_npc_made_in_the_form_is_unknown_until_its_contest_is_sent(table, do):
    revision = table.campaign.seats.get(name="Ann").revision
    bandit = new_npcs(table, count=2)
    assert table.campaign.seats.get(name="Ann").revision == revision
    assert "Bandit" not in table.page(table.ann)
    table.send(table.gm, [table.ox, bandit], do=do)
    assert "against Bandit 1" in table.page(table.ann)
    assert "Bandit 2" not in table.page(table.ann)


@pytest.mark.parametrize(("made_for", "first"), [("gm", "table"), ("table", "gm")])
def test_an_npc_whose_form_or_first_contest_was_secret_stays_hidden(table, made_for, first):
    bandit = new_npcs(table, made_for)
    for audience in (first, "table"):
        table.send(table.gm, [table.ox, bandit], audience=audience)
    assert "Ox against Someone unseen" in table.page(table.ann)
    assert "Bandit" not in table.page(table.ann)


def test_the_table_takes_as_many_queries_for_a_large_cast(table, django_assert_num_queries):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    table.page(table.gm)
    with CaptureQueriesContext(connection) as small:
        table.page(table.gm)
    count = len(small)
    for number in range(10):
        BrawnNPCFactory(
            campaign=table.campaign, name=f"Guard {number}", brawn=2, statuses=["bored"]
        )
    with django_assert_num_queries(count):
        assert "Guard 9" in table.page(table.gm)
