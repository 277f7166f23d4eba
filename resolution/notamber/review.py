"""What a sheet is good and bad for, measured against the game's difficulties and tiers."""

from characters.models import Character
from characters.notamber import store
from characters.notamber.rules import Options, Sheet, Stat, tier_value
from characters.reviews import Review
from resolution.notamber import rules
from rpgtools.text import listed

OPPONENTS = {2: "most people", 3: "a hero", 4: "a demigod", 5: "a dragon"}  # by tier
TASKS = {3: "an ordinary task", 5: "a hard task", 9: "a task for the best in the world"}
NOTHING = "is not enough for an ordinary task without help"


def review(character: Character) -> Review:
    return in_words(store.sheet_of(character), store.options(character.campaign))


def in_words(sheet: Sheet, options: Options) -> Review:
    measure = "Compared with the game’s difficulties and tiers, not with anyone at your table."
    high, low = (pick(map(sheet.stat, Stat)) for pick in (max, min))
    at_best = f"At their very best they reach {sheet.best}, which {_beats(sheet.best, options)}."
    if sheet.tier is not None and not high:
        at_worst = "Where no descriptor applies, their number is 0."
        if _beats(sheet.best, options) == NOTHING:
            at_best = f"Their own line of work, where they reach {sheet.best}."
            return Review([at_best], [f"Even {sheet.best} {NOTHING}.", at_worst], measure)
        return Review([at_best], [at_worst], measure)
    strengths = [f"{_stats(sheet, high)} Alone, that {_beats(high, options)}.", at_best]
    weaknesses = [f"{_stats(sheet, low)} Alone, that {_falls_short(low, options)}."]
    if high == low:
        weaknesses = [
            f"No stat stands out. With no descriptor, {low} {_falls_short(low, options)}."
        ]
    else:
        weaknesses.append("When two stats apply together, the lower one counts.")
    return Review(strengths, weaknesses, measure)


def _stats(sheet: Sheet, value: int) -> str:
    stats = [stat for stat in Stat if sheet.stat(stat) == value]
    return f"{listed(f'{stat.label} ({stat.covers.lower()})' for stat in stats)}: {value}."


def _manages(value: int, difficulty: int, options: Options) -> bool:
    ours = rules.Number((rules.Term("", value),))
    outcome = rules.against_difficulty(ours, rules.difficulty(difficulty), options)
    return outcome is rules.Comparison.SUCCESS


def _beats(value: int, options: Options) -> str:
    tasks = [f"manages {task} ({n})" for n, task in TASKS.items() if _manages(value, n, options)]
    foes = [f"beats {who} ({n})" for t, who in OPPONENTS.items() if value > (n := tier_value(t))]
    return listed(tasks[-1:] + foes[-1:]) or NOTHING


def _falls_short(value: int, options: Options) -> str:
    tasks = [
        f"is not enough for {task} ({n})"
        for n, task in TASKS.items()
        if not _manages(value, n, options)
    ]
    foes = [f"loses to {who} ({n})" for t, who in OPPONENTS.items() if value < (n := tier_value(t))]
    return listed(tasks[:1] + foes[:1]) or "still loses to nobody on the game’s scale"
