from functools import cache
from itertools import product

import icepool
import pytest

from resolution.arabian.rules.dice import limit
from resolution.arabian.rules.odds import chance, distribution, opposed

POOLS = range(-5, 31)


@cache
def thrown(dice, exploding):
    six = icepool.Die([0, 0, 0, 0, 1, 1])
    if exploding:
        six = icepool.Die([0, 0, 0, 0, 1, 1 + icepool.Again], again_depth=14, again_end=0)
    return dice @ six


@cache
def margin(dice, other_dice, exploding):
    return thrown(dice, exploding) - thrown(other_dice, exploding)


def limits(pool):
    """Restated here, so that the oracle shares nothing with the product."""
    return (8, (pool - 8) // 2) if pool > 8 else (max(pool, 1), 0)


@pytest.mark.parametrize("exploding", [True, False])
def test_targets_and_distributions_agree_with_icepool(exploding):
    for pool in POOLS:
        dice, automatic = limits(pool)
        die, hand = thrown(dice, exploding) + automatic, limit(pool)
        for successes, exactly in enumerate(distribution(hand, exploding=exploding)):
            assert exactly == pytest.approx(float(die.probability(successes)), abs=1e-9)
        for target in range(35):
            expected = float(die.probability(">=", target))
            assert chance(hand, target, exploding=exploding) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("exploding", [True, False])
def test_opposed_odds_agree_with_icepool(exploding):
    for pool, other in product(POOLS, repeat=2):
        (dice, automatic), (other_dice, other_automatic) = limits(pool), limits(other)
        lead, level = margin(dice, other_dice, exploding), other_automatic - automatic
        expected = [float(lead.probability(sign, level)) for sign in (">", "==", "<")]
        odds = opposed(limit(pool), limit(other), exploding=exploding)
        assert [odds.win, odds.tie, odds.lose] == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("pool", "row"),
    [
        (1, "33.3% 5.6% 0.9% 0.2% 0.0%"),
        (4, "80.2% 47.3% 21.3% 7.8% 2.5%"),
        (7, "94.1% 77.1% 52.9% 30.5% 15.0%"),
        (8, "96.1% 83.1% 62.0% 39.5% 21.7%"),
        (9, "96.1% 83.1% 62.0% 39.5% 21.7%"),
        (10, "100.0% 96.1% 83.1% 62.0% 39.5%"),
    ],
)
def test_chance_of_one_to_five_successes(pool, row):
    assert [f"{chance(limit(pool), target):.1%}" for target in range(1, 6)] == row.split()


def test_seven_dice_against_four():
    odds = opposed(limit(7), limit(4))
    assert f"{odds.win:.1%} {odds.tie:.1%}" == "62.8% 17.1%"
