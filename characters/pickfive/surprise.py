"""A random legal Top Five."""

from dataclasses import replace
from random import Random

from characters.pickfive import rules
from characters.pickfive.guide import POSSESSIONS


def surprise(old: rules.Sheet, rng: Random, *, npc: bool) -> rules.Sheet:
    """Possessions cost no pick, so they stay. One that has no name gets one."""
    powers = rng.sample(rules.POWERS, rng.choice((1, 1, 2, 2, 3)))
    holdings = rng.sample(rules.SUGGESTED_HOLDINGS, rng.choice((0, 0, 1)))
    left = rules.LIST_LENGTH - len(powers) - len(holdings)
    picks = [*powers, *holdings, *rng.choices(rules.ATTRIBUTES, k=left)]
    rng.shuffle(picks)
    named = (replace(p, name=p.name or rng.choice(POSSESSIONS[p.kind])) for p in old.possessions)
    return rules.Sheet(tuple(picks), tuple(named), old.scale if npc else rules.Scale.PEER)
