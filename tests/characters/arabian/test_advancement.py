from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.arabian.rules import files, gear, ledger
from characters.arabian.rules.advancement import NotAllowed, award, buy, offer, undo
from characters.arabian.rules.examples import EXAMPLES
from characters.arabian.rules.house import HOUSE
from characters.arabian.rules.sheet import (
    AdvantageType,
    Function,
    LedgerLine,
    Purchase,
    PurchaseKind,
    Scale,
)
from tests.characters.arabian.sheets import ASSASSIN, faults, having_bought, rise, skill


def knack(number, scale="major", kind="active"):
    return Purchase(
        PurchaseKind.ADVANTAGE, f"Knack {number}", type=AdvantageType(kind), scale=Scale(scale)
    )


def point(item, name):
    return Purchase(PurchaseKind.GEAR, name, item=item)


def forced(sheet, purchase):
    """Bought behind the rules' back, as in an edited file."""
    lines = (*sheet.ledger, LedgerLine(0, "", purchase))
    return replace(ledger.with_purchase(sheet, purchase), ledger=lines)


@pytest.mark.parametrize(
    ("purchase", "cost"),
    [
        (skill("Swords"), 2),
        (skill("Knives"), 4),
        (skill("Ambush"), 3),
        (skill("Poisons"), 6),
        (rise("fight"), 20),
        (knack(1, "minor"), 4),
        (knack(1, "major"), 8),
        (point("Knife", "Concealed"), 1),
    ],
)
def test_house_prices(purchase, cost):
    assert offer(ASSASSIN, purchase, HOUSE).cost == cost


def test_a_purchase_needs_the_experience_and_spends_it():
    with pytest.raises(NotAllowed, match="costs 10 experience; earn 1 more"):
        having_bought(rise("academics"), experience=9)
    sheet = having_bought(rise("academics"), skill("Law"), experience=12)
    assert (sheet.experience, sheet.rank(Function.ACADEMICS)) == (0, 2)
    assert [line.note for line in sheet.ledger[1:]] == ["Academics to rank 2", "Law"]


SEVEN_MORE = [
    *(knack(n) for n in range(3)),
    *(knack(n, "minor", "passive") for n in range(3, 6)),
    knack(6, "minor"),
]
SIX = replace(
    HOUSE,
    vocations=(
        replace(HOUSE.vocations[0], specializations=(*HOUSE.vocations[0].specializations, "Codes")),
    ),
)


@pytest.mark.parametrize(
    ("allowed", "one_more", "rule"),
    [
        ([rise("academics")] * 2, rise("academics"), "began at 1, so it stops at 3"),
        ([], skill("Law"), "holds 1 Specialization at most"),
        ([skill("Stamina")], skill("Stamina"), "can't outrank Constitution"),
        ([skill("Poisons")] * 2, skill("Poisons"), "can't outrank the highest Function"),
        ([knack(n) for n in range(3)], knack(3), "three Major Active"),
        (SEVEN_MORE, knack(7, "minor"), "nine Advantages"),
        (map(skill, ["Forgery", "Infiltration", "Ambush"]), skill("Codes"), "five Vocation"),
        ([], skill("Omens"), "not on the list"),
    ],
)
def test_each_cap_refuses_the_purchase_and_makes_a_sheet_illegal(allowed, one_more, rule):
    sheet = having_bought(*allowed, lists=SIX)
    assert faults(sheet, SIX) == []
    with pytest.raises(NotAllowed, match=rule):
        buy(sheet, one_more, SIX)
    [fault] = faults(forced(sheet, one_more), SIX)
    assert rule in fault


def test_undo_refunds_what_was_paid_and_keeps_the_line():
    sheet = undo(having_bought(rise("fight"), experience=25), 1)
    assert (sheet.experience, sheet.functions) == (25, ASSASSIN.functions)
    assert sheet.ledger[1].undone
    with pytest.raises(NotAllowed, match="already undone"):
        undo(sheet, 1)


@pytest.mark.parametrize(
    ("index", "reason"), [(0, "is spent"), (1, "rely on it"), (3, "builds on that purchase")]
)
def test_undo_waits_for_what_depends_on_it(index, reason):
    sheet = having_bought(rise("academics"), skill("Law"), skill("Knives"), skill("Knives"))
    with pytest.raises(NotAllowed, match=reason):
        undo(sheet, index)


def test_experience_spent_on_a_taken_item_stays_spent_until_undone():
    sheet = gear.take(having_bought(point("Knife", "Keen"), experience=1), "Knife")
    assert (sheet.experience, sheet.item("Knife"), faults(sheet)) == (0, None, [])
    assert ledger.rebuilt(sheet, ledger.starting(sheet)) == sheet
    assert undo(sheet, 1).experience == 1


PURCHASES = st.one_of(
    st.sampled_from(Function).map(rise),
    st.sampled_from(HOUSE.all_specializations).map(skill),
    st.builds(skill, st.sampled_from(["Knives", "Omens", "Fasting"]), st.sampled_from(Function)),
    st.builds(knack, st.integers(0, 20), st.sampled_from(Scale), st.sampled_from(AdvantageType)),
    st.builds(point, st.sampled_from(["Knife", "Rope"]), st.sampled_from(["Keen", "Concealed"])),
)


@settings(max_examples=40, deadline=None)
@given(
    st.sampled_from(EXAMPLES),
    st.integers(0, 400),
    st.lists(st.one_of(PURCHASES, st.integers(0, 40)), min_size=25, max_size=50),
)
def test_no_sequence_of_purchases_and_undos_yields_an_illegal_sheet(ready, experience, moves):
    sheet = award(ready.sheet, experience)
    for move in moves:
        with suppress(NotAllowed):
            if isinstance(move, int):
                sheet = undo(sheet, move % len(sheet.ledger))
            else:
                sheet = buy(sheet, move, HOUSE)
            assert faults(sheet) == []
    assert ledger.starting(sheet) == ready.sheet
    assert files.write(files.read(files.write(sheet))) == files.write(sheet)
