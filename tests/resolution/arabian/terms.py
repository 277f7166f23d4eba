"""The house's targets at the first tier of play, and the plainest opposed roll."""

from characters.arabian.rules.sheet import Function
from resolution.arabian.spec import Target, Terms

EASY, STANDARD = Target(1, "Easy"), Target(2, "Standard")
HARD, HEROIC = Target(3, "Hard"), Target(5, "Heroic")
A_FIGHT = Terms(Function.FIGHT)
