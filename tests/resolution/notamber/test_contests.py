import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.markup import Page
from tests.table import words


def outcomes(contest):
    return [side.outcome for side in contest.sides.all()]


def test_a_preview_shows_the_working_and_logs_nothing(table):
    before = table.campaign.entries.count()
    approach = {"stats": ["fire", "air"], "descriptors": ["Cat burglar", "Quiet"]}
    said = words(table.send(table.gm, [table.tamsin], {}, {table.tamsin: approach}, do=""))
    assert "Air ♦ 3 (lowest, with Fire ♠) + Cat burglar 3 + Quiet 2 = 8" in said
    assert "8 against difficulty 3" in said
    assert table.campaign.entries.count() == before


def test_tools_lower_the_difficulty_and_only_the_gm_learns_it(table):
    rope = {"lower_1": 2, "lower_1_why": "A rope", "lower_2": 1}
    contest = table.attempt({"stats": "air"}, {"difficulty": 5, **rope})
    assert outcomes(contest) == ["success"]
    assert "Difficulty 5 − A rope 2 − Tools, time or help 1 = 2" in table.history(table.gm)
    assert "Air ♦ = 3" in table.history(table.ann)
    assert "Difficulty" not in table.history(table.ann)
    assert "Air ♦" not in table.history(table.ben)


@pytest.mark.parametrize(("number", "outcome"), [(0, "success"), (7, "tie"), (8, "failure")])
def test_the_difficulty_may_be_any_number(table, number, outcome):
    contest = table.attempt({"stats": "fire"}, {"difficulty": "other", "number": number})
    assert outcomes(contest) == [outcome]


def test_meeting_succeeds_against_a_difficulty_but_never_an_opponent(table):
    table.set(meeting_succeeds=True)
    assert outcomes(table.attempt({"stats": "air"})) == ["success"]
    guard = table.npc({"name": "Guard", "tier": 2})
    duel = table.contest(table.gm, [table.tamsin, guard], sides={table.tamsin: {"stats": "air"}})
    assert outcomes(duel) == ["tie", "tie"]
    assert "Evenly matched: Tamsin and Guard" in table.page(table.gm)


@pytest.mark.parametrize(("applying", "outcome"), [("", "loss"), (2, "tie"), (0, "win")])
def test_the_gm_can_lower_how_much_of_a_nameless_npc_applies(table, applying, outcome):
    bandit = table.npc({"name": "Bandit", "tier": 3})
    sides = {table.tamsin: {"stats": "water"}, bandit: {"applying": applying}}
    assert outcomes(table.contest(table.gm, [table.tamsin, bandit], sides=sides))[0] == outcome


def test_several_are_ranked_or_each_face_the_difficulty(table):
    ogre = table.npc({"name": "Ogre", "tier": 3})
    who = [table.tamsin, table.odo, ogre]
    sides = {table.tamsin: {"stats": "earth"}, table.odo: {"stats": "earth"}}
    assert outcomes(table.contest(table.gm, who, sides=sides)) == ["loss", "win", "loss"]
    assert "1. Odo 2. Ogre 3. Tamsin" in table.history(table.ann)
    apart = table.contest(table.gm, who, {"against": "apart", "difficulty": 5}, sides)
    assert outcomes(apart) == ["tie", "success", "success"]


def test_an_attempt_goes_to_the_gm_and_a_player_sets_no_terms_or_adjustments(table):
    approach = {"stats": "air", "adjust_1": 20}
    terms = {"difficulty": "sure", "call": True}
    sent = table.contest(table.ann, [table.tamsin], terms, {table.tamsin: approach}, goal="Escape")
    assert sent.entry is None
    assert "Air ♦ = 3 · Goal: Escape" in table.page(table.gm)
    assert outcomes(table.contest(table.gm, pending=sent)) == ["tie"]


def test_a_challenged_player_chooses_for_themselves_and_sees_nothing_of_the_other(table):
    sides = {table.tamsin: {"stats": "fire", "descriptors": "Cat burglar"}}
    duel = table.contest(table.ann, [table.tamsin, table.odo], sides=sides)
    assert "Ann asks you" in table.page(table.ben)
    assert "Cat burglar" not in table.page(table.ben)
    answer = {table.odo: {"stats": "earth", "descriptors": "Innkeeper"}}
    assert table.contest(table.ben, sides=answer, pending=duel).entry is None
    assert outcomes(table.contest(table.gm, pending=duel)) == ["loss", "win"]
    assert "Innkeeper" in table.history(table.ben)
    assert "Innkeeper" not in table.history(table.ann)


def test_a_request_keeps_the_gms_difficulty_and_adjustment_from_the_player(table):
    terms = {"against": "apart", "difficulty": 9}
    limp = {table.odo: {"adjust_1": -1, "adjust_1_why": "A limp"}}
    _, odos = table.ask([table.tamsin, table.odo], terms, limp, title="Leap the moat")
    page = table.page(table.ben)
    assert "Leap the moat" in page
    assert "A limp" not in page
    assert "Best in the world" not in page
    table.contest(table.ben, sides={table.odo: {"stats": "earth"}}, pending=odos)
    assert outcomes(table.contest(table.gm, pending=odos)) == ["failure"]
    assert "Earth ♣ 9 − A limp 1 = 8" in table.history(table.ben)


@pytest.mark.parametrize(
    ("terms", "approach", "error"),
    [
        ({"difficulty": "other", "number": "lots"}, {}, "whole number from 0 to 198"),
        ({"lower_1": -2}, {}, "whole number from 0 to 20"),
        ({}, {"adjust_1": 10**9}, "whole number from -20 to 20"),
        ({}, {"descriptors": "Dragon"}, "not on offer"),
        ({"difficulty": "x"}, {}, "not on offer"),
    ],
)
def test_bad_input_gets_a_field_error(table, terms, approach, error):
    response = table.send(table.gm, [table.tamsin], terms, {table.tamsin: approach})
    assert response.status_code == 422
    assert error in words(response)
    assert not table.campaign.contests.exists()


def test_only_the_gm_has_the_party_grid(table):
    page = table.page(table.gm)
    assert "Tamsin 7 3 5 5 13 Cat burglar · Raised at court · Quiet · Bad Stuff: Cursed" in page
    assert "4 Demigods 10" in page
    assert "Cat burglar" not in table.page(table.ben)


def test_the_table_takes_no_more_queries_for_a_larger_cast_and_more_twists(table):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.page(table.gm)
        return len(made)

    queries()  # the first visit also renews the session
    few = queries()
    for number in range(3):
        table.npc({"name": f"Knight {number}", "tier": 3, "descriptors": ["Bold"]})
        table.attempt({"stats": "fire"}, {"call": True})
    assert queries() == few <= 15


def test_the_reference_shows_the_campaigns_settings(table):
    table.set(points=16, capped=True, cap=9)
    ours = words(table.get(table.ann, table.url("rules")))
    assert "Share 16 more points" in ours
    assert "No stat may pass 9" in ours
    usual = words(Client().get(reverse("default_rules", args=["notamber"])))
    assert "Share 12 more points" in usual
    assert "+3 for 1; +5 for 2; +6 for 3" in usual
    assert "−2 Major complication 1 in 9" in usual


def test_a_ruling_on_one_of_several_leaves_the_others_alone(table):
    sides = {table.tamsin: {"stats": "air"}, table.odo: {"stats": "air"}}
    form = ([table.tamsin, table.odo], {"against": "apart"}, sides)
    assert outcomes(table.contest(table.gm, *form, winner="success")) == ["success", "failure"]
    contest = table.contest(table.gm, *form)
    assert outcomes(contest) == ["tie", "failure"]
    assert (
        "Evenly matched: Tamsin " in (page := table.page(table.gm)) and "Odo succeeds" not in page
    )
    table.post(table.gm, table.url("tie", contest.uid), do="rule:success")
    assert outcomes(contest) == ["success", "failure"]
    tools = table.url("entry_tools", contest.entry.uid)
    assert "Tamsin fails Odo succeeds" in words(table.get(table.gm, tools))
    table.post(table.gm, tools, do=f"rule:success:{table.odo.uid}")
    table.post(table.gm, tools, do=f"rule:failure:{table.tamsin.uid}")
    assert outcomes(contest) == ["failure", "success"]
    assert "Tamsin: Failure; Odo: Success" in table.page(table.ben)


def test_a_stalemate_between_the_leaders_does_not_lift_the_loser(table):
    sides = {table.tamsin: {"stats": "fire"}, table.odo: {"stats": "water"}}
    cast = [table.tamsin, table.odo, table.npc({"name": "Guard", "tier": 2})]
    assert outcomes(table.contest(table.gm, cast, {}, sides, winner="tie")) == [
        "tie",
        "tie",
        "loss",
    ]


def test_a_challenged_players_goal_joins_the_challengers(table):
    challenge = table.contest(table.ann, [table.tamsin, table.odo], goal="Get the key")
    table.contest(table.ben, pending=challenge, goal="Keep my dignity")
    assert "Get the key · Odo: Keep my dignity" in table.page(table.gm)
    assert "dignity" not in table.page(table.ann)


def test_an_answer_reaches_a_form_that_the_gm_opened_before_it(table):
    (request,) = table.ask([table.tamsin, table.odo])
    form = Page(table.get(table.gm, table.url("contest", request.uid))).forms[0]
    table.contest(table.ben, sides={table.odo: {"stats": "earth"}}, pending=request, goal="Stand")
    redrawn = Page(
        table.post(table.gm, form.action, form.values | {f"{table.tamsin.uid}-stats": "air"})
    )
    values = redrawn.forms[0].values
    assert [values[f"{c.uid}-stats"] for c in (table.tamsin, table.odo)] == [["air"], ["earth"]]
    assert values["goal"] == ["Stand"]
    table.post(table.gm, form.action, values | {f"{table.odo.uid}-stats": "fire"}, do="send")
    assert "Fire ♠ = 2" in table.history(table.ben)  # the GM can still change it
