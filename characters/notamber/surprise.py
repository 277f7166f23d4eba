"""A random sheet that is legal under a campaign's options."""

from random import Random

from characters.notamber import guide, rules
from characters.notamber.rules import Options, Sheet, Stat

NPC_TIERS = (2, 3, 3, 4)
LEANINGS = (8, 4, 2, 1)  # how often each stat gets a point, so that one of them stands out


def surprise(old: Sheet, options: Options, rng: Random) -> Sheet:
    """Powers are agreed with the GM, so none is added and none is taken away."""
    if old.tier is not None:
        tier = rng.choice(NPC_TIERS)
        descriptors = tuple(rng.sample(guide.DESCRIPTORS, tier))
        return Sheet(descriptors=descriptors, powers=old.powers, tier=tier)
    return Sheet(
        stats=_stats(options, rng),
        descriptors=tuple(rng.sample(guide.DESCRIPTORS, rules.DESCRIPTORS)),
        bad_stuff=rng.choice(guide.BAD_STUFF) if options.bad_stuff else "",
        powers=old.powers,
    )


def _stats(options: Options, rng: Random) -> dict[Stat, int]:
    leaning = dict(zip(Stat, rng.sample(LEANINGS, len(LEANINGS)), strict=True))
    stats = dict.fromkeys(Stat, rules.STARTING_STAT)
    for _ in range(options.points):
        if room := [stat for stat in Stat if stats[stat] < (options.cap or rules.MAX_STAT)]:
            stats[rng.choices(room, [leaning[stat] for stat in room])[0]] += 1
    return stats
