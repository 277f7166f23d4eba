"""What a sheet is good and bad for, as its chances against the campaign's usual target."""

from collections.abc import Iterator

from characters.arabian import store
from characters.arabian.campaign_rules import lists_of, settings_of
from characters.arabian.guide import FUNCTIONS
from characters.arabian.rules.house import Lists, Settings
from characters.arabian.rules.sheet import Function, Sheet, named
from characters.models import Character
from characters.reviews import Review
from resolution.arabian.rules import odds, pool
from resolution.arabian.rules.pool import Choice, Use
from rpgtools.chances import a_chance
from rpgtools.text import counted, isolated, listed


def review(character: Character) -> Review:
    campaign = character.campaign
    return in_words(store.sheet_of(character), settings_of(campaign), lists_of(campaign))


def in_words(sheet: Sheet, settings: Settings, lists: Lists) -> Review:
    target = named(lists.targets, "Standard") or lists.targets[(len(lists.targets) - 1) // 2]
    needed = target.at(settings.tier)

    def rolls(choice: Choice) -> str:
        hand = pool.build(sheet, choice, settings, penalised=False).hand
        return f"{hand}, {a_chance(odds.chance(hand, needed, exploding=settings.exploding))}"

    measure = (
        f"Each chance is of meeting the target {isolated(target.name)} "
        f"({counted(needed, 'success', 'successes')}), unhurt and without Advantages."
    )
    if sheet.pools:
        job, otherwise = (rolls(Choice(Function.FIGHT, at_job=each)) for each in (True, False))
        return Review([f"At their job: {job}."], [f"At anything else: {otherwise}."], measure)
    high, low = (pick(map(sheet.rank, Function)) for pick in (max, min))
    best, worst = ([f for f in Function if sheet.rank(f) == rank] for rank in (high, low))
    strengths = [
        f"{_covering(f)}, with {isolated(own.name)}: {rolls(Choice(f, (own.name,)))}."
        for f in best[: 1 if high == low else None]
        for own in sorted(sheet.specializations_of(f), key=lambda each: -each.rank)[:1]
    ]
    if geared := list(_with_gear(sheet)):
        top = max(geared, key=lambda c: pool.build(sheet, c, settings, penalised=False).total)
        using = f"{top.specializations[0]} and all that their {top.gear[0].item} offers"
        strengths.append(f"With {isolated(using)}: {rolls(top)}.")
    weak = "No Function stands out. Each" if high == low else listed(map(_covering, worst))
    weaknesses = [f"{weak}, where no Specialization applies: {rolls(Choice(worst[0]))}."]
    if untrained := [isolated(i.name) for i in sheet.gear if not sheet.trained_with(i)]:
        weaknesses.append(f"Untrained with their {listed(untrained)}: only one property counts.")
    return Review(strengths, weaknesses, measure)


def _covering(function: Function) -> str:
    return f"{function.label} ({FUNCTIONS[function].partition(';')[0].lower()})"


def _with_gear(sheet: Sheet) -> Iterator[Choice]:
    for item in sheet.gear:
        if (skill := sheet.specialization(item.link)) and skill.function:
            use = Use(item.name, tuple(each.name for each in item.properties))
            yield Choice(skill.function, (skill.name,), (use,))
