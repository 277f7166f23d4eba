"""The GM's rulings on logged contests."""

from resolution.contests import rulings
from tests.factories import BrawnNPCFactory


def outcomes(contest):
    return [side.outcome for side in contest.sides.all()]


def test_voiding_a_ruling_brings_back_the_one_before_and_then_the_tie(table, dice):
    luke = BrawnNPCFactory(campaign=table.campaign, name="Luke", brawn=4, alias="Rinaldo")
    dice([3], [3])
    contest = table.contest(table.gm, [table.ox, luke])
    for winner in (table.ox, luke):
        table.do(table.gm, rulings.rule_on, contest, winner.uid)
    first, second = contest.entry.followers.order_by("pk")
    table.do(table.gm, rulings.void, second)
    assert outcomes(contest) == ["win", "loss"]
    assert "Evenly matched:" not in table.page(table.gm)
    table.do(table.gm, rulings.void, first)
    assert outcomes(contest) == ["tie", "tie"]
    assert "Evenly matched:" in table.page(table.gm)
