"""Chances in words. Rounding never makes the unlikely impossible, nor the likely certain. Pure."""

NOISE = 1e-12  # a sum of floats that should be 1 may be this far out
LEAST = 1e-6  # that is stored, short of no chance at all


def percentage(chance: float) -> str:
    """Such as "18.5%", "0%" or "over 99.9%"."""
    if chance <= 0 or chance >= 1 - NOISE:
        return f"{chance:.0%}"
    rounded = f"{chance:.1%}"
    return {"0.0%": "under 0.1%", "100.0%": "over 99.9%"}.get(rounded, rounded)


def a_chance(chance: float) -> str:
    """To follow "had": "an 18.5% chance", or "no chance"."""
    said = percentage(chance)
    extremes = {
        "0%": "no chance",
        "under 0.1%": "less than a 0.1% chance",
        "over 99.9%": "more than a 99.9% chance",
        "100%": "no chance of failing",
    }
    article = "an" if said.startswith(("8", "11.", "18.")) else "a"
    return extremes.get(said, f"{article} {said} chance")


def rounded_chance(chance: float) -> float:
    """Short enough to store."""
    if chance <= 0 or chance >= 1 - NOISE:
        return float(round(chance))
    return min(max(round(chance, 6), LEAST), 1 - LEAST)
