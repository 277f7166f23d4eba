"""A character has 1 to 5 Brawn. Add a die to it; the higher total wins, or 6 succeeds."""

from characters.problems import Problem

TARGET = 6


def problems(brawn):
    return [] if 1 <= brawn <= 5 else [Problem("brawn", "Brawn runs from 1 to 5.", "brawn")]
