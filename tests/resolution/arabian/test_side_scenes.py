"""Rounds, harm, rest and Advantages in a side scene."""

import pytest

from characters.arabian.rules.sheet import Advantage, AdvantageType, Scale
from characters.models import HeldChange
from resolution.arabian import rounds
from resolution.arabian.models import Round
from resolution.arabian.spec import WOUND, Choices
from resolution.contests import rulings
from rpgtools.campaigns import side_scenes
from rpgtools.campaigns.models import Campaign, Seat
from tests.resolution.arabian.terms import A_FIGHT
from tests.table import words


@pytest.fixture
def cellar(banquet):
    return banquet.side_scene("The cellar", banquet.ann)


def attack(banquet, seat, **choices):
    sides = {banquet.samira: Choices(aim=WOUND, **choices)}
    return banquet.contest(seat, [banquet.samira, banquet.envoy], A_FIGHT, sides)


def test_each_scene_counts_its_own_rounds(banquet, cellar):
    gm = banquet.inside(cellar, banquet.gm)

    def counted():
        found = Round.objects.order_by("pk")
        return [(now.side_scene_id, now.number, now.turns.count()) for now in found]

    for seat, number in [(banquet.gm, 1), (gm, 1), (gm, 2)]:
        banquet.do(seat, rounds.begin, number)
    attack(banquet, gm)
    assert counted() == [(None, 1, 0), (cellar.pk, 2, 1)]
    attack(banquet, banquet.gm)
    assert counted() == [(None, 1, 1), (cellar.pk, 2, 1)]
    banquet.scene("The hall")
    banquet.end_session("One")
    assert counted() == [(cellar.pk, 2, 1)]

    banquet.do(gm, side_scenes.remove_member, banquet.ann)
    assert rounds.current(banquet.inside(cellar, Seat.objects.get(pk=banquet.ann.pk))) is None
    banquet.do(gm, side_scenes.close)
    assert counted() == []


def test_harm_waits_and_the_gm_is_told_who_will_see_it(banquet, cellar):
    contest = attack(banquet, banquet.inside(cellar, banquet.gm))
    banquet.do(banquet.gm, rulings.rule_on, contest, banquet.samira.uid)
    assert "Ben is not in the side scene, and will see this change." in banquet.page(banquet.gm)
    assert not banquet.marked(banquet.envoy)
    before = banquet.history(banquet.ben)
    banquet.press(banquet.gm, "confirm")
    assert banquet.marked(banquet.envoy)
    assert banquet.history(banquet.ben) == before
    tools = words(banquet.get(banquet.gm, banquet.url("entry_tools", contest.entry.uid)))
    assert "to unhurt. Ben is not in the side scene" in tools


def test_a_rest_is_for_those_in_the_scene(banquet, cellar):
    for character in (banquet.samira, banquet.nasrin):
        banquet.mark(character, "tired")
    gm, url = banquet.inside(cellar, banquet.gm), banquet.url("arabian:rest")
    asked = banquet.post(gm, url, do="rest")
    assert banquet.marked(banquet.samira) == {"tired"}
    banquet.post(gm, url, do="rest", confirmed=words(asked))
    assert (banquet.marked(banquet.samira), banquet.marked(banquet.nasrin)) == (set(), {"tired"})


@pytest.mark.parametrize("open_sheets", [False, True])
def test_an_advantage_is_spent_at_once_unless_outsiders_read_the_sheet(
    banquet, cellar, open_sheets
):
    Campaign.objects.filter(pk=banquet.campaign.pk).update(open_sheets=open_sheets)
    kept = banquet.sheet(banquet.samira).advantages
    lunge = Advantage("Lunge", AdvantageType.ACTIVE, Scale.MINOR)
    banquet.alter(banquet.samira, advantages=(*kept, lunge))
    banquet.samira.update(exception=True, locked=True)

    def used():
        return banquet.sheet(banquet.samira).advantages[-1].used

    attack(banquet, banquet.inside(cellar, banquet.gm), advantages=("Lunge",))
    assert used() != open_sheets
    for change in HeldChange.objects.all():
        banquet.post(banquet.gm, banquet.url("held_change", change.uid), do="confirm")
    banquet.side_scene("Another", banquet.ann)
    banquet.do(banquet.inside(cellar, banquet.gm), side_scenes.close)
    assert used()
    banquet.scene("The hall")
    assert not used()
