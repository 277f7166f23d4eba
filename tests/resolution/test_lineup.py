"""From taps on the GM's cards to sides. PCs are a, b and c, and NPCs x, y and z."""

import random

import pytest

from resolution.contests.lineup import Lineup, written

IS_NPC = {uid: uid in "xyz" for uid in "abcxyz"}


def read(taps, *, in_rounds=False, settling=False):
    return written(Lineup(IS_NPC, "ab", in_rounds=in_rounds, settling=settling).read(taps))


@pytest.mark.parametrize(
    ("taps", "sides"),
    [
        ("+x +a", "x:1 a:2"),
        ("+a +b", "a:1 b:2"),
        ("+a +x +b +y +z", "a:1 b:1 x:2 y:2 z:2"),
        ("+a +b +x +y", "a:1 b:1 x:2 y:2"),
        ("+a +x ~x", "a:1 x:1"),
        ("+a +x ~a", "x:1 a:2"),
        ("+a +x +b ~b", "a:1 b:2 x:2"),
        ("+a +x -a", "x:1"),
        ("+a +x &y", "a:1 x:2 y:2"),
        ("x:1 a:2 +y &z", "x:1 y:1 z:1 a:2"),
        ("+x *", "a:1 b:1 x:2"),
        ("+a +x +y =each +b", "a:0 x:0 y:0 b:0"),
        ("+a +x +y =each -y", "a:1 x:2"),
        ("+a +x +y =together =sides", "a:1 x:2 y:2"),
        ("+a +a +nobody ~z - =what : x:9", "a:1 x:2"),
    ],
)
def test_taps(taps, sides):
    assert read(taps) == sides


def test_in_rounds_the_actors_column_joins_them():
    assert read("+x +y +a", in_rounds=True) == "x:1 y:1 a:2"


def test_a_challenge_that_is_being_settled_keeps_its_sides():
    assert read("a:1 b:2 +x", settling=True) == "a:1 b:2 x:2"


@pytest.mark.parametrize("in_rounds", [False, True])
def test_it_makes_no_difference_when_the_form_is_redrawn(in_rounds):
    chance = random.Random(0)
    every = [sign + uid for sign in "++-~" for uid in IS_NPC] + [
        "*",
        "=each",
        "=together",
        "=sides",
    ]
    for _ in range(2000):
        taps, drawn = chance.choices(every, k=7), ""
        for tap in taps:
            drawn = read(f"{drawn} {tap}", in_rounds=in_rounds)
        assert read(" ".join(taps), in_rounds=in_rounds) == drawn, taps
