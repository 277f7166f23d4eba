from collections import Counter
from itertools import product

import pytest

from characters.notamber.rules import Options, Sheet, Stat
from resolution.notamber import rules
from resolution.notamber.rules import Approach, Comparison, Term, difficulty, number

THREE = ("Cat burglar", "Raised at court", "Never forgets a debt")
TAMSIN = Sheet(dict(zip(Stat, (7, 3, 5, 5), strict=True)), THREE, bad_stuff="Cursed")
FIVE = ("Old", "Vast", "Sly", "Winged", "Proud")


@pytest.mark.parametrize(
    ("tier", "applying", "value"), [(4, 4, 10), (2, 2, 3), (5, 3, 12), (4, 0, 0), (0, 0, 0)]
)
def test_an_npcs_descriptors_count_down_from_its_tier(tier, applying, value):
    named = Sheet(descriptors=FIVE[:tier], tier=tier)
    assert number(named, Approach(descriptors=FIVE[:applying])).total == value
    assert number(Sheet(tier=tier), Approach(applying=applying)).total == value


def test_a_nameless_bandit_has_the_full_value_at_banditry():
    assert number(Sheet(tier=3), Approach()).working == "Tier 3 at their job = 6"


def test_an_npcs_stat_adds_as_a_pcs_does():
    troll = Sheet({Stat.EARTH: 4}, ("Vast",), tier=3)
    assert number(troll, Approach((Stat.EARTH,), ("Vast",))).total == 7
    assert number(troll, Approach((Stat.AIR,), ("Vast",))).total == 3


def test_the_lowest_of_stats_that_apply_together_counts():
    result = number(TAMSIN, Approach((Stat.FIRE, Stat.AIR), THREE[:2]))
    assert result.total == 8
    assert result.working == "Air ♦ 3 (lowest, with Fire ♠) + Cat burglar 3 + Raised at court 2 = 8"


@pytest.mark.parametrize(("count", "bonus"), [(0, 0), (1, 3), (2, 5), (3, 6), (4, 6)])
def test_descriptor_bonuses_stop_at_six_even_with_bad_stuff(count, bonus):
    assert number(TAMSIN, Approach(descriptors=(*THREE, "Cursed")[:count])).total == bonus


def test_bad_stuff_adds_like_any_other_descriptor():
    approach = Approach(descriptors=("Cursed",))
    assert number(TAMSIN, approach).total == 3
    assert rules.bad_stuff_used(TAMSIN, approach) == "Cursed"
    assert rules.bad_stuff_used(TAMSIN, Approach(descriptors=THREE)) == ""


def test_only_what_is_on_the_sheet_counts_and_only_once():
    approach = Approach(descriptors=("Cat burglar", "Cat burglar", "Dragon"), powers=("Flight",))
    assert number(TAMSIN, approach).total == 3


def test_adjustments_are_signed_and_labelled():
    approach = Approach((Stat.FIRE,), adjustments=(Term("A trick", 2), Term("Limping", -1)))
    assert number(TAMSIN, approach).working == "Fire ♠ 7 + A trick 2 − Limping 1 = 8"


def test_a_rope_lowers_the_cliff():
    assert difficulty(5, [Term("Rope", 2)]).working == "Difficulty 5 − Rope 2 = 3"


@pytest.mark.parametrize(
    ("target", "meeting_succeeds", "outcome"),
    [
        (2, False, Comparison.SUCCESS),
        (3, False, Comparison.EVEN),
        (3, True, Comparison.SUCCESS),
        (4, True, Comparison.FAILURE),
    ],
)
def test_three_against_a_difficulty(target, meeting_succeeds, outcome):
    three = number(TAMSIN, Approach((Stat.AIR,)))
    options = Options(meeting_succeeds=meeting_succeeds)
    assert rules.against_difficulty(three, difficulty(target), options) is outcome


def test_the_higher_number_beats_an_opponent():
    seven, six = number(TAMSIN, Approach((Stat.FIRE,))), number(Sheet(tier=3), Approach())
    assert rules.against_each_other([six, seven]) == [Comparison.FAILURE, Comparison.SUCCESS]
    assert rules.against_each_other([six, six]) == [Comparison.EVEN, Comparison.EVEN]
    assert rules.against_each_other([seven, six, seven]) == ["even", "failure", "even"]
    assert rules.places([seven, six, seven]) == [1, 2, 1]


def test_the_roll_follows_a_failure_only_by_option_or_bad_stuff():
    assert rules.may_roll(Comparison.SUCCESS, Options())
    assert not rules.may_roll(Comparison.FAILURE, Options())
    assert not rules.may_roll(Comparison.EVEN, Options())
    assert rules.may_roll(Comparison.FAILURE, Options(roll_on_failure=True))
    assert rules.may_roll(Comparison.FAILURE, Options(), bad_stuff=True)


def test_the_nine_ways_that_the_dice_fall():
    assert Counter(rules.twist(faces).name for faces in product((1, 2, 3), repeat=2)) == {
        "major opportunity": 1,
        "minor opportunity": 2,
        "as expected": 3,
        "minor complication": 2,
        "major complication": 1,
    }
    assert [rules.twist_ninths(total) for total in rules.TWISTS] == [1, 2, 3, 2, 1]
    assert (rules.twist([1, 1]).total, rules.twist([1, 1]).name) == (-2, "major complication")


def test_bad_stuff_is_blamed_only_for_a_bad_roll():
    assert rules.twist([1, 2], "Cursed").likely_cause == "Cursed"
    assert rules.twist([1, 3], "Cursed").likely_cause == ""


@pytest.mark.parametrize("faces", [[], [1], [1, 2, 3], [0, 2], [4, 1]])
def test_anything_but_two_fudge_dice_is_refused(faces):
    with pytest.raises(ValueError, match="two Fudge dice"):
        rules.twist(faces)
