"""What comes of a roll later never links the name in it to a name that the NPC has since taken."""

import pytest

from characters import disclosure


@pytest.fixture
def blow(banquet, dice):
    """Samira's hit on the envoy, whose harm waits for the GM."""
    dice([5, 5, 5], [1] * 5)
    return banquet.attack(banquet.samira, banquet.envoy)


def disguise(banquet):
    with banquet.changing(banquet.envoy):
        disclosure.set_alias(banquet.envoy, "The cook")


def test_harm_that_is_applied_late(banquet, blow):
    disguise(banquet)
    banquet.press(banquet.gm, "confirm")
    assert "Harun is Injured" in banquet.history(banquet.gm)
    assert "is Injured" not in banquet.history(banquet.ben)


@pytest.mark.parametrize("undo", ["void", "rule"])
def test_harm_that_is_undone(banquet, blow, undo):
    banquet.press(banquet.gm, "confirm")
    disguise(banquet)
    banquet.tools(blow, "void" if undo == "void" else f"rule:{banquet.envoy.uid}")
    assert "Harun is not Bruised or Injured after all" in banquet.history(banquet.gm)
    assert "after all" not in banquet.history(banquet.ben)


def test_after_an_unmasking_the_table_is_told(banquet, blow):
    with banquet.changing(banquet.envoy) as act:
        disclosure.unmask(act, banquet.envoy)
    banquet.press(banquet.gm, "confirm")
    assert "Harun is Injured" in banquet.history(banquet.ben)
