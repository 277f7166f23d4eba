"""A NotAmber contest means what it meant when it was sent."""

from dataclasses import replace

import pytest
from django.urls import reverse

from characters import services
from characters.notamber import store
from characters.notamber.rules import Stat
from resolution.notamber.rules import Approach
from resolution.notamber.spec import Terms
from rpgtools.campaigns.audiences import only
from rpgtools.refusal import Refusal
from tests.factories import NotAmberNPCFactory, NotAmberPCFactory, SeatFactory
from tests.markup import Page
from tests.table import words

TYPO = Approach((Stat.FIRE,), ("Light fingrs",))


@pytest.fixture
def thief(castle):
    """Not approved yet, so only the contest holds the build."""
    descriptors = ["Light fingrs", "Quiet", "Quick"]
    stats = {"fire": 7, "air": 3, "water": 5, "earth": 5}
    return NotAmberPCFactory(
        seat=castle.ann, name="Pip", stats=stats, descriptors=descriptors, draft=True
    )


def press(castle, response, do="", **changes):
    form = Page(response).forms[0]
    return castle.post(castle.gm, form.action, form.values | changes, do=do)


def test_a_stat_cannot_be_lowered_under_a_waiting_attempt(castle, thief):
    guard = NotAmberNPCFactory(campaign=castle.campaign, name="Guard")
    attempt = castle.contest(castle.ann, [thief, guard], sides={thief: TYPO})
    refused = castle.post(castle.ann, reverse("build", args=[thief.uid, "stats"]), fire=6)
    assert refused.status_code == 409
    press(castle, castle.get(castle.gm, castle.url("contest", attempt.uid)), "send")
    assert "Pip wins" in castle.history(castle.ann)
    assert "Fire ♠ 7 + Light fingrs 3 = 10" in castle.history(castle.ann)


def test_a_typo_that_the_gm_mends_is_named_and_never_called_struck(castle, thief):
    attempt = castle.contest(castle.ann, [thief], sides={thief: TYPO})
    with castle.changing(thief):
        mended = ("Light fingers", "Quiet", "Quick")
        store.save(thief, replace(store.sheet_of(thief), descriptors=mended))
    form = castle.get(castle.gm, castle.url("contest", attempt.uid))
    assert "Pip had “Fire ♠ 7 + Light fingrs 3 = 10”. That is now “Fire ♠ = 7”" in words(form)
    press(castle, form, "send", **{f"{thief.uid}-descriptors": "Light fingers"})
    assert "Light fingers 3 = 10" in castle.history(castle.ann)
    assert "struck" not in castle.history(castle.ann)


def test_the_party_faces_an_npc_who_is_added_after_everyone(castle):
    NotAmberPCFactory(seat=SeatFactory(campaign=castle.campaign))
    dragon = NotAmberNPCFactory(campaign=castle.campaign, name="Dragon", dragon=True)
    party = castle.send(castle.gm, do="", lineup="*")
    assert "Difficulty Ordinary 3" in words(party)
    (chosen,) = Page(party).forms[0].values["lineup"]
    ticked = {f"{castle.tamsin.uid}-stats": "fire"}
    faced = press(castle, party, lineup=f"{chosen} +{dragon.uid}", **ticked)
    assert "Dragon wins" in words(faced)
    assert "Ordinary 3" not in words(faced)
    assert "Difficulty Ordinary 3" in words(
        press(castle, faced, lineup=f"{chosen} +{dragon.uid} =together")
    )


def test_a_challenge_goes_to_the_gm_when_whoever_must_answer_is_retired(castle):
    challenge = castle.contest(castle.ann, [castle.tamsin, castle.odo])
    with castle.changing(castle.odo) as act:
        services.retire(act, castle.odo, retired=True)
    assert "Waiting for the GM" in castle.page(castle.ann)
    form = castle.get(castle.gm, castle.url("contest", challenge.uid))
    assert "Odo has been retired" in words(form)


def test_a_private_challenge_goes_to_the_gm_when_its_target_is_handed_on(castle):
    cy, pair = SeatFactory(campaign=castle.campaign), [castle.tamsin, castle.odo]
    castle.contest(castle.ann, pair, audience=only(castle.ann, castle.ben), title="Betray Cy")
    with castle.changing(castle.odo) as act:
        services.hand_to(act, castle.odo, cy)
    assert "Betray" not in castle.page(cy)
    assert "Waiting for the GM" in castle.page(castle.ann)


def test_an_npc_who_opposes_nobody_is_not_copied_into_each_request(castle):
    rat = NotAmberNPCFactory(campaign=castle.campaign, name="Rat")
    with pytest.raises(Refusal, match="no player to ask for Rat"):
        castle.ask([castle.tamsin, castle.odo, rat], Terms(apart=True))


def test_a_power_that_has_been_reworded_is_named(castle):
    sides = {castle.tamsin: Approach((Stat.FIRE,), powers=("Shadow walk",))}
    attempt = castle.contest(castle.ann, [castle.tamsin], sides=sides)
    with castle.changing(castle.tamsin):
        store.save(castle.tamsin, replace(store.sheet_of(castle.tamsin), powers=("Shadow step",)))
    form = castle.get(castle.gm, castle.url("contest", attempt.uid))
    assert "had “Fire ♠ = 7; using Shadow walk”" in words(form)
