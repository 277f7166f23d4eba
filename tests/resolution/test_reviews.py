"""The builder's review, against the cases in the rules."""

import pytest
from django.urls import reverse

from characters.arabian.rules.examples import EXAMPLES as ARABIAN
from characters.arabian.rules.house import HOUSE, Settings
from characters.notamber.rules import Options, Sheet, Stat
from characters.pickfive.rules import EXAMPLES
from resolution.arabian import review as arabian
from resolution.notamber import review as notamber
from resolution.pickfive import review as pickfive
from rpgtools.text import without_isolates
from tests.factories import NPCFactory, PCFactory
from tests.table import Table, words


def test_corwin_is_second_in_warfare_and_unranked_in_psyche():
    review = pickfive.in_words(EXAMPLES[0].sheet)
    assert review.strengths[0] == (
        "Warfare, picked twice, beats anyone who picked it less often. "
        "It beats 6 of the 8 examples, ties with 1 and loses to 1."
    )
    assert review.strengths[2].startswith("Basic Pattern.")
    assert review.weaknesses[0].startswith("Unranked in Psyche and Strength")


def test_notamber_compares_with_difficulties_and_tiers():
    sheet = Sheet(dict(zip(Stat, (8, 5, 4, 3), strict=True)), ("A", "B", "C"))
    review = notamber.in_words(sheet, Options())
    assert "8. Alone, that manages a hard task (5) and beats a hero (6)." in review.strengths[0]
    assert "reach 14" in review.strengths[1]
    assert "beats a demigod (10)" in review.strengths[1]
    assert "not enough for an ordinary task (3) and loses to a hero (6)" in review.weaknesses[0]
    lenient = notamber.in_words(sheet, Options(meeting_succeeds=True))
    assert "not enough for a hard task (5)" in lenient.weaknesses[0]


def test_a_notamber_npc_is_not_called_good_at_falling_short():
    ordinary, hero = (notamber.in_words(Sheet(tier=tier), Options()) for tier in (2, 3))
    assert ordinary.strengths == ["Their own line of work, where they reach 3."]
    assert ordinary.weaknesses[0] == "Even 3 is not enough for an ordinary task without help."
    assert "reach 6, which manages a hard task" in hero.strengths[0]


@pytest.mark.parametrize(
    ("tier", "four", "seven", "one"), [(1, "47.3", "77.1", "5.6"), (2, "21.3", "52.9", "0.9")]
)
def test_arabian_knights_gives_the_chances_at_the_campaigns_tier(tier, four, seven, one):
    review = arabian.in_words(ARABIAN[0].sheet, Settings(tier=tier), HOUSE)
    good = without_isolates(" ".join(review.strengths))
    assert f"with Stealth: 4 dice, a {four}% chance" in good
    assert f"their Knife offers: 7 dice, a {seven}% chance" in good
    assert f"1 die, a {one}% chance" in review.weaknesses[0]


@pytest.mark.parametrize("system", ["pickfive", "notamber", "arabian"])
def test_it_is_the_same_whoever_else_is_in_the_campaign(db, system):
    table = Table(system)
    url = reverse("build", args=[PCFactory(seat=table.ann, draft=True).uid, "review"])
    alone = words(table.get(table.ann, url))
    PCFactory(seat=table.ben, example=1)
    NPCFactory(campaign=table.campaign, example=2, hidden=True)
    assert "Not so good at" in alone
    assert words(table.get(table.ann, url)) == alone
