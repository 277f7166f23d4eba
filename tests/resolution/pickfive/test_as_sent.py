"""A Pick Five contest means what it meant when it was sent."""

import pytest
from django.urls import reverse

from characters.pickfive.rules import holding
from resolution.pickfive.spec import Terms
from rpgtools.refusal import Refusal
from tests.factories import PickFiveNPCFactory, PickFivePCFactory
from tests.markup import Page
from tests.table import Table, words


@pytest.fixture
def duel(db):
    """Corwin, not approved yet, and a twin who is level on Warfare and behind on Endurance."""
    duel = Table("pickfive")
    duel.corwin = PickFivePCFactory(seat=duel.ann, example="Corwin", draft=True)
    picks = ["WAR", "WAR", "PSY", "PSY", "Pattern"]
    duel.twin = PickFiveNPCFactory(campaign=duel.campaign, name="Twin", picks=picks)
    return duel


def press(duel, response, do="", **changes):
    form = Page(response).forms[0]
    return duel.post(duel.gm, form.action, form.values | changes, do=do)


def ruled_for_twin(duel):
    tied = duel.send(duel.gm, [duel.corwin, duel.twin], {"ground": "Warfare"}, do="")
    (chip,) = (v for v in Page(tied).forms[0].options["winner"] if v.startswith(duel.twin.uid))
    return press(duel, tied, winner=chip)


@pytest.mark.parametrize("button", ["up", "remove"])
def test_the_list_cannot_change_under_a_waiting_attempt(duel, button):
    duel.send(duel.ann, [duel.corwin, duel.twin], {"ground": "Endurance"})
    before = list(duel.corwin.picks.order_by("slot").values_list("uid", flat=True))
    url = reverse("build", args=[duel.corwin.uid, "picks"])
    assert duel.post(duel.ann, url, do=f"{button}:{before[2]}").status_code == 409
    assert list(duel.corwin.picks.order_by("slot").values_list("uid", flat=True)) == before


def test_a_ruling_lasts_while_its_ground_does(duel):
    press(duel, press(duel, ruled_for_twin(duel), title="A feint"), "send")
    assert "Twin wins" in duel.history(duel.ann)


def test_a_ruling_goes_when_its_ground_does(duel):
    moved = press(duel, ruled_for_twin(duel), **{"terms-ground": "Endurance"})
    assert "your ruling is off" in words(moved)
    press(duel, moved, "send")
    assert "Corwin wins" in duel.history(duel.ann)


def test_a_ruling_on_other_ground_is_never_published(duel):
    refused = press(duel, ruled_for_twin(duel), "send", **{"terms-ground": "Endurance"})
    assert refused.status_code == 422
    assert not duel.campaign.contests.exists()


def test_a_ruling_is_not_dropped_by_asking(duel):
    assert "can't go with a request" in words(press(duel, ruled_for_twin(duel), "ask"))


def test_an_attempt_cannot_rely_on_a_holding_that_is_not_on_the_list(duel):
    with pytest.raises(Refusal, match="“Army” is not on Corwin’s list"):
        duel.contest(duel.ann, [duel.corwin], Terms((holding("Army"),)))
