import pytest

from characters.arabian.rules import conditions
from characters.arabian.rules.sheet import Condition, Function


def marked(names):
    return {Condition(name) for name in names.split()}


@pytest.mark.parametrize(
    ("names", "function", "tier", "dice"),
    [
        ("tired angry bruised injured", "interpersonal", 1, 8),
        ("tired angry bruised injured", "fight", 1, 4),
        ("tired angry bruised injured", "interpersonal", 2, 14),
        ("tired angry bruised injured", "fight", 2, 6),
        ("confused paralyzed", "coordination", 3, 12),
        ("confused paralyzed", "coordination", 4, 12),
        ("bruised injured dying", "academics", 1, 5),
    ],
)
def test_penalties_add_up_with_only_the_worst_wound(names, function, tier, dice):
    assert conditions.total_penalty(marked(names), Function(function), tier) == dice


@pytest.mark.parametrize(
    ("name", "functions", "test"),
    [
        ("tired", "interpersonal academics", "constitution Stamina"),
        ("angry", "interpersonal academics", "constitution Willpower"),
        ("confused", "coordination awareness", "awareness Cognizance"),
        ("paralyzed", "coordination fight", "constitution Strength"),
        ("sick", "constitution awareness", "constitution Immune System"),
        ("bruised", " ".join(Function), "constitution Recover"),
    ],
)
def test_each_condition_hits_its_functions_and_has_its_test(name, functions, test):
    lost = {f.value: conditions.total_penalty(marked(name), f, 1) for f in Function}
    assert {f: n for f, n in lost.items() if n} == dict.fromkeys(functions.split(), 2)
    effect = conditions.EFFECTS[Condition(name)]
    assert f"{effect.test} {effect.specialization}" == test


def test_wounds_come_off_worst_first():
    hurt = marked("tired bruised injured")
    assert "worst first" in conditions.why_not_shed(hurt, Condition.BRUISED)
    assert conditions.why_not_shed(hurt, Condition.INJURED) == ""
    assert conditions.why_not_shed(hurt, Condition.TIRED) == ""
    assert "not marked" in conditions.why_not_shed(hurt, Condition.SICK)


def test_a_wound_marks_the_milder_boxes():
    assert conditions.with_milder(Condition.INJURED) == marked("bruised injured")
    assert conditions.with_milder(Condition.SICK) == marked("sick")
