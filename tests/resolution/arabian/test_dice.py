import pytest

from resolution.arabian.rules.dice import Hand, RuleError, limit, score


@pytest.mark.parametrize(
    ("pool", "dice", "automatic"),
    [(-1, 1, 0), (0, 1, 0), (8, 8, 0), (9, 8, 0), (10, 8, 1), (11, 8, 1), (12, 8, 2)],
)
def test_limits(pool, dice, automatic):
    assert limit(pool) == Hand(dice, automatic, odd_die_lost=pool in (9, 11))


def test_added_dice_explode_and_give_tactics():
    result = score(Hand(3), (6, 4, 2, 6, 4))
    assert (result.successes, result.tactics) == (2, 2)
    assert (result.faces, result.added) == ((6, 4, 2), (6, 4))


def test_every_six_adds_a_die_which_can_miss():
    assert score(Hand(3), (6, 6, 6, 1, 2, 5)).successes == 4


def test_added_dice_are_outside_the_cap():
    assert score(limit(8), (6,) * 8 + (5,) * 8).successes == 16


def test_automatic_successes_neither_explode_nor_give_tactics():
    result = score(limit(12), (1,) * 8)
    assert (result.successes, result.tactics, result.added) == (2, 0, ())


def test_exploding_and_tactics_can_be_switched_off():
    result = score(Hand(3), (6, 4, 2), exploding=False, tactics=False)
    assert (result.successes, result.tactics) == (1, 0)


@pytest.mark.parametrize(
    ("faces", "exploding", "message"),
    [
        ((1,), True, "takes 2 dice: type 2 faces, not 1"),
        ((6, 1), True, "and 1 more for the 6: type 3 faces, not 2"),
        ((6, 1, 6), True, "and 2 more for the 6s: type 4 faces, not 3"),
        ((1, 2, 6), True, "type 2 faces, not 3"),
        ((1, 2, 6, 3), True, "type 2 faces, not 4"),
        ((6, 1, 3), False, "type 2 faces, not 3"),
        ((0, 1), True, "1 to 6, not 0"),
        ((1, 7), True, "1 to 6, not 7"),
    ],
)
def test_faces_must_fit_the_pool_and_its_explosions(faces, exploding, message):
    with pytest.raises(RuleError, match=message):
        score(Hand(2), faces, exploding=exploding)
