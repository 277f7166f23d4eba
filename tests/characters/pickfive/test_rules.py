import pytest

from characters.pickfive.rules import (
    EXAMPLES,
    Possession,
    PossessionKind,
    Scale,
    Sheet,
    holding,
    pick_named,
    problems,
    why_not_add,
)


def sheet(*picks, **rest):
    return Sheet(tuple(pick_named(p) if isinstance(p, str) else p for p in picks), **rest)


def messages(sheet, **options):
    return [problem.message for problem in problems(sheet, **options)]


LEGAL = ("WAR", "WAR", "END", "END", "Pattern")


def test_the_examples_are_legal_and_have_their_advanced_powers():
    assert all(problems(example.sheet) == [] for example in EXAMPLES)
    advanced = {e.name: [s.pick.name for s in e.sheet.slots if s.advanced] for e in EXAMPLES}
    assert advanced == {
        "Corwin": [],
        "Benedict": [],
        "Bleys": [],
        "Fiona": ["Pattern"],
        "Merlin": ["Logrus", "Pattern"],
        "Luke": ["Trump", "Magic"],
        "Mandor": ["Logrus", "Magic"],
        "Dalt": [],
    }


@pytest.mark.parametrize(
    ("picks", "says"),
    [
        (("Pattern", "Pattern", "WAR", "WAR", "WAR"), "Pattern is picked 2 times"),
        (LEGAL[:4], "has 4; add 1 more"),
        ((*LEGAL, "PSY"), "has 6; remove 1"),
        ((), "has 0; add 5 more"),
        ((*LEGAL[:4], holding("  ")), "A Holding needs a label"),
        ((*LEGAL[:3], holding("Navy"), holding(" NAVY")), "Navy is picked 2 times"),
    ],
)
def test_an_illegal_list_is_told_the_rule(picks, says):
    [problem] = problems(sheet(*picks))
    assert says in problem.message
    assert (problem.step, problem.advice) == ("picks", False)


@pytest.mark.parametrize(
    "picks",
    [
        ["Warfare"] * 5,
        ["Logrus", "Pattern", "Magic", "Trump", "Shape Shift"],
        [holding(label) for label in "ABCDE"],
        ["Pattern", holding("Pattern Guard"), "WAR", "WAR", "WAR"],
    ],
)
def test_nothing_is_required_and_any_label_will_do(picks):
    assert problems(sheet(*picks)) == []


def test_only_a_power_is_ever_advanced():
    slots = sheet("Army", "PSY", "Trump", "Magic", "Logrus").slots
    assert not any(slot.advanced for slot in slots)


def test_a_fifth_possession_brings_advice_and_no_breach():
    things = tuple(Possession(PossessionKind.ALLY, name) for name in "ABCDE")
    assert problems(sheet(*LEGAL, possessions=things[:4])) == []
    [problem] = problems(sheet(*LEGAL, possessions=things))
    assert problem.advice
    assert "Holding" in problem.message


def test_a_possession_needs_a_name():
    nameless = (Possession(PossessionKind.SHADOW, ""),)
    assert "needs a name" in messages(sheet(*LEGAL, possessions=nameless))[0]


def test_scale_and_an_empty_list_are_for_npcs():
    elder = sheet(*LEGAL, scale=Scale.ELDER)
    assert "Only an NPC" in messages(elder)[0]
    assert messages(elder, npc=True) == messages(Sheet(), npc=True) == []
    assert "add 1 more" in messages(sheet(*LEGAL[:4]), npc=True)[0]


def test_what_may_be_added():
    picks = sheet("WAR", "Trump", "Army").picks
    assert why_not_add(picks, pick_named("WAR")) == ""
    assert "already" in why_not_add(picks, pick_named("Trump"))
    assert "already" in why_not_add(picks, holding("ARMY"))
    assert "remove one" in why_not_add(sheet(*LEGAL).picks, pick_named("PSY"))


@pytest.mark.parametrize("label", ["Pattern", " warfare", "Shape-shift", "Advanced Logrus", "PSY"])
def test_a_holding_cannot_pass_for_an_attribute_or_a_power(label):
    [message] = messages(sheet(*LEGAL[:4], holding(label)))
    assert message.startswith("A Holding can't be labelled")
    assert why_not_add((), holding(label)) == message
