import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from characters.notamber.rules import Stat
from resolution.notamber.rules import Approach, Term
from resolution.notamber.spec import Terms
from rpgtools.campaigns.audiences import only
from tests.factories import NotAmberNPCFactory
from tests.markup import Page
from tests.resolution.history.helpers import reads
from tests.table import words


def outcomes(contest):
    return [side.outcome for side in contest.sides.all()]


def test_a_preview_shows_the_working_and_logs_nothing(castle):
    before = castle.campaign.entries.count()
    approach = {"stats": ["fire", "air"], "descriptors": ["Cat burglar", "Quiet"]}
    said = words(castle.send(castle.gm, [castle.tamsin], {}, {castle.tamsin: approach}, do=""))
    assert "Air ♦ 3 (lowest, with Fire ♠) + Cat burglar 3 + Quiet 2 = 8" in said
    assert "8 against difficulty 3" in said
    assert castle.campaign.entries.count() == before


def test_tools_lower_the_difficulty_and_only_the_gm_learns_it(castle):
    terms = {"difficulty": 5, "lower_1": 2, "lower_1_why": "A rope", "lower_2": 1}
    castle.send(castle.gm, [castle.tamsin], terms, {castle.tamsin: {"stats": "air"}})
    assert outcomes(castle.campaign.contests.get()) == ["success"]
    assert "Difficulty 5 − A rope 2 − Tools, time or help 1 = 2" in castle.history(castle.gm)
    assert "Air ♦ = 3" in castle.history(castle.ann)
    assert "Difficulty" not in castle.history(castle.ann)
    assert "Air ♦" not in castle.history(castle.ben)


@pytest.mark.parametrize(("number", "outcome"), [(0, "success"), (7, "tie"), (8, "failure")])
def test_the_difficulty_may_be_any_number(castle, number, outcome):
    contest = castle.attempt(Approach((Stat.FIRE,)), Terms(difficulty=number))
    assert outcomes(contest) == [outcome]


def test_meeting_succeeds_against_a_difficulty_but_never_an_opponent(castle):
    castle.set(meeting_succeeds=True)
    assert outcomes(castle.attempt(Approach((Stat.AIR,)))) == ["success"]
    guard = NotAmberNPCFactory(campaign=castle.campaign, name="Guard", tier=2)
    duel = castle.contest(
        castle.gm, [castle.tamsin, guard], sides={castle.tamsin: Approach((Stat.AIR,))}
    )
    assert outcomes(duel) == ["tie", "tie"]
    assert "Evenly matched: Tamsin and Guard" in castle.page(castle.gm)


@pytest.mark.parametrize(("applying", "outcome"), [(None, "loss"), (2, "tie"), (0, "win")])
def test_the_gm_can_lower_how_much_of_a_nameless_npc_applies(castle, applying, outcome):
    bandit = NotAmberNPCFactory(campaign=castle.campaign, name="Bandit", tier=3)
    sides = {castle.tamsin: Approach((Stat.WATER,)), bandit: Approach(applying=applying)}
    assert outcomes(castle.contest(castle.gm, [castle.tamsin, bandit], sides=sides))[0] == outcome


def test_several_are_ranked_or_each_face_the_difficulty(castle):
    ogre = NotAmberNPCFactory(campaign=castle.campaign, name="Ogre", tier=3)
    who = [castle.tamsin, castle.odo, ogre]
    sides = {castle.tamsin: Approach((Stat.EARTH,)), castle.odo: Approach((Stat.EARTH,))}
    assert outcomes(castle.contest(castle.gm, who, sides=sides)) == ["loss", "win", "loss"]
    assert "1. Odo 2. Ogre 3. Tamsin" in castle.history(castle.ann)
    apart = castle.contest(castle.gm, who, Terms(apart=True, difficulty=5), sides)
    assert outcomes(apart) == ["tie", "success", "success"]


def test_an_attempt_goes_to_the_gm_and_a_player_sets_no_terms_or_adjustments(castle):
    approach = {"stats": "air", "adjust_1": 20}
    terms = {"difficulty": "sure", "call": True}
    castle.send(castle.ann, [castle.tamsin], terms, {castle.tamsin: approach}, goal="Escape")
    sent = castle.campaign.contests.get()
    assert sent.entry is None
    assert "Air ♦ = 3 · Goal: Escape" in castle.page(castle.gm)
    assert outcomes(castle.settle(sent)) == ["tie"]


def test_a_challenged_player_chooses_for_themselves_and_sees_nothing_of_the_other(castle):
    sides = {castle.tamsin: Approach((Stat.FIRE,), ("Cat burglar",))}
    duel = castle.contest(castle.ann, [castle.tamsin, castle.odo], sides=sides)
    assert "Tamsin (Ann) challenges you" in castle.page(castle.ben)
    assert "Cat burglar" not in castle.page(castle.ben)
    answer = Approach((Stat.EARTH,), ("Innkeeper",))
    assert castle.answer(castle.ben, duel, answer).entry is None
    assert outcomes(castle.settle(duel)) == ["loss", "win"]
    assert "Innkeeper" in castle.history(castle.ben)
    assert "Innkeeper" not in castle.history(castle.ann)


def test_a_request_keeps_the_gms_difficulty_and_adjustment_from_the_player(castle):
    terms = Terms(apart=True, difficulty=9)
    limp = {castle.odo: Approach(adjustments=(Term("A limp", -1),))}
    _, odos = castle.ask([castle.tamsin, castle.odo], terms, limp, title="Leap the moat")
    page = castle.page(castle.ben)
    assert "Leap the moat" in page
    assert "A limp" not in page
    assert "Best in the world" not in page
    castle.send(castle.ben, sides={castle.odo: {"stats": "earth"}}, pending=odos)
    assert outcomes(castle.settle(odos)) == ["failure"]
    assert "Earth ♣ 9 − A limp 1 = 8" in castle.history(castle.ben)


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
def test_bad_input_gets_a_field_error(castle, terms, approach, error):
    response = castle.send(castle.gm, [castle.tamsin], terms, {castle.tamsin: approach})
    assert response.status_code == 422
    assert error in words(response)
    assert not castle.campaign.contests.exists()


def test_only_the_gm_has_the_party_grid(castle):
    page = castle.page(castle.gm)
    assert "Tamsin Cat burglar · Raised at court · Quiet · Bad Stuff: Cursed" in page
    assert "Powers: Shadow walk 13" in page
    assert "4 Demigods 10" in page
    assert "Cat burglar" not in castle.page(castle.ben)


def test_the_table_takes_no_more_queries_for_a_larger_cast_and_more_twists(castle):
    def queries():
        with CaptureQueriesContext(connection) as made:
            castle.page(castle.gm)
        return len(made)

    castle.attempt(Approach((Stat.FIRE,)), Terms(call_twist=True))
    queries()  # the first visit also renews the session
    few = queries()
    for number in range(3):
        NotAmberNPCFactory(
            campaign=castle.campaign, name=f"Knight {number}", tier=3, descriptors=["Bold"]
        )
        castle.attempt(Approach((Stat.FIRE,)), Terms(call_twist=True))
    assert queries() == few


def test_the_reference_shows_the_campaigns_settings(castle):
    castle.set(points=16, capped=True, cap=9)
    ours = words(castle.get(castle.ann, castle.url("rules")))
    assert "Share 16 more points" in ours
    assert "No stat may pass 9" in ours
    usual = words(Client().get(reverse("default_rules", args=["notamber"])))
    assert "Share 12 more points" in usual
    assert "+3 for 1; +5 for 2; +6 for 3" in usual
    assert "−2 Major complication 1 in 9" in usual


def test_a_ruling_on_one_of_several_leaves_the_others_alone(castle):
    sides = {castle.tamsin: Approach((Stat.AIR,)), castle.odo: Approach((Stat.AIR,))}
    form = ([castle.tamsin, castle.odo], Terms(apart=True), sides)
    assert outcomes(castle.contest(castle.gm, *form, ruling="success")) == ["success", "failure"]
    contest = castle.contest(castle.gm, *form)
    assert outcomes(contest) == ["tie", "failure"]
    assert "Evenly matched: Tamsin " in (page := castle.page(castle.gm))
    assert "Odo succeeds" not in page
    castle.post(castle.gm, castle.url("tie", contest.uid), do="rule:success")
    assert outcomes(contest) == ["success", "failure"]
    tools = castle.url("entry_tools", contest.entry.uid)
    assert "Tamsin fails Odo succeeds" in words(castle.get(castle.gm, tools))
    castle.post(castle.gm, tools, do=f"rule:success:{castle.odo.uid}")
    castle.post(castle.gm, tools, do=f"rule:failure:{castle.tamsin.uid}")
    assert outcomes(contest) == ["failure", "success"]
    assert "Failure Tamsin Success Odo" in reads(castle, castle.ben, contest.entry)


def test_a_stalemate_between_the_leaders_does_not_lift_the_loser(castle):
    sides = {castle.tamsin: Approach((Stat.FIRE,)), castle.odo: Approach((Stat.WATER,))}
    cast = [
        castle.tamsin,
        castle.odo,
        NotAmberNPCFactory(campaign=castle.campaign, name="Guard", tier=2),
    ]
    assert outcomes(castle.contest(castle.gm, cast, None, sides, ruling="tie")) == [
        "tie",
        "tie",
        "loss",
    ]


def test_a_challenged_players_goal_joins_the_challengers(castle):
    challenge = castle.contest(castle.ann, [castle.tamsin, castle.odo], goal="Get the key")
    castle.send(castle.ben, pending=challenge, goal="Keep my dignity")
    assert "Get the key · Odo: Keep my dignity" in castle.page(castle.gm)
    assert "dignity" not in castle.page(castle.ann)


def test_a_dropped_attempt_is_named_by_its_goal_unless_another_player_has_one(castle):
    attempt = castle.contest(castle.ann, [castle.tamsin], goal="Reach the tower")
    challenge = castle.contest(castle.ann, [castle.tamsin, castle.odo], goal="Get the key")
    castle.send(castle.ben, pending=challenge, goal="Keep my dignity")
    assert "Reach the tower" in castle.page(castle.ann)
    assert "dignity" not in castle.page(castle.ann)
    for each in (attempt, challenge):
        castle.post(castle.gm, castle.url("contest", each.uid), do="withdraw")
    assert "The GM drops Ann’s attempt, “Reach the tower”." in castle.page(castle.ann)
    assert "The GM drops Ann’s attempt." in castle.page(castle.ben)
    assert "dignity" not in castle.page(castle.ann)


def test_an_answer_reaches_a_form_that_the_gm_opened_before_it(castle):
    (request,) = castle.ask([castle.tamsin, castle.odo])
    form = Page(castle.get(castle.gm, castle.url("contest", request.uid))).forms[0]
    castle.send(castle.ben, sides={castle.odo: {"stats": "earth"}}, pending=request, goal="Stand")
    redrawn = Page(
        castle.post(castle.gm, form.action, form.values | {f"{castle.tamsin.uid}-stats": "air"})
    )
    values = redrawn.forms[0].values
    assert [values[f"{c.uid}-stats"] for c in (castle.tamsin, castle.odo)] == [["air"], ["earth"]]
    assert values["goal"] == ["Stand"]
    castle.post(castle.gm, form.action, values | {f"{castle.odo.uid}-stats": "fire"}, do="send")
    assert "Fire ♠ = 2" in castle.history(castle.ben)  # the GM can still change it


def test_a_goal_is_logged_with_its_attempt_for_the_same_audience(castle):
    castle.settle(castle.contest(castle.ann, [castle.tamsin], goal="Reach the tower"))
    castle.attempt(Approach(), goal="Poison the well", audience=only(castle.ann))
    assert "Goal: “Reach the tower”" in castle.history(castle.ben, q="tower")
    assert "Goal: “Reach the tower”" in words(castle.get(castle.ben, castle.url("recap")))
    assert "Poison the well" in castle.history(castle.ann)
    assert "Poison the well" not in castle.history(castle.ben)


def test_a_challenge_says_whose_it_is_after_it_is_answered_too(castle):
    castle.answer(castle.ben, castle.contest(castle.ann, [castle.tamsin, castle.odo]))
    assert "A challenge From Tamsin (Ann) · Waiting for the GM" in castle.page(castle.ben)
    assert "Your attempt Against Odo · Waiting for the GM" in castle.page(castle.ann)


def test_a_request_against_someone_hidden_does_not_name_them(castle):
    lurker = NotAmberNPCFactory(campaign=castle.campaign, name="Lurker", hidden=True)
    castle.ask([lurker, castle.odo])
    assert "The GM asks you" in castle.page(castle.ben)
    assert "Lurker" not in castle.page(castle.ben)


def test_the_emptied_form_does_not_offer_a_second_attempt_while_the_first_waits(castle):
    def form(approach, **more):
        return words(
            castle.send(castle.ann, [castle.tamsin], {}, {castle.tamsin: approach}, **more)
        )

    assert "Sent, and waiting" in form({"stats": "fire"})
    assert "Sent, and waiting" in form({}, do="")
    assert "Send another" not in form({}, do="")
    assert "Send another" in form({"stats": "fire"}, do="")
    assert "Send to the GM" in form({"stats": "air"}, do="")
