"""What a Top Five is good and bad for, measured against the author's published examples."""

from collections import Counter

from characters.models import Character
from characters.pickfive import store
from characters.pickfive.guide import MEANINGS
from characters.pickfive.rules import EXAMPLES, POWERS, PickKind, Rating, Scale, Sheet, Slot
from characters.reviews import Review
from resolution.pickfive import rules
from rpgtools.text import isolated, listed

TIMES = {1: "once", 2: "twice", 3: "three times", 4: "four times", 5: "five times"}


def review(character: Character) -> Review:
    campaign = character.campaign
    strict = bool(campaign and campaign.pickfive_options.strict_tie_break)
    return in_words(store.sheet_of(character), strict=strict)


def in_words(sheet: Sheet, *, strict: bool = False) -> Review:
    ranked = sorted((r for r in sheet.attributes if r.slots), key=lambda r: -r.weight)
    strengths = [_attribute(rating, strict) for rating in ranked]
    strengths += (_asset(slot) for slot in sheet.slots if slot.pick.kind is not PickKind.ATTRIBUTE)
    weaknesses = []
    if unranked := [rating.ground_words for rating in sheet.attributes if not rating.slots]:
        weaknesses.append(
            f"Unranked in {listed(unranked)}: there, anyone with a single pick wins. "
            "Steer a contest onto other ground."
        )
    if lacking := [power.name for power in POWERS if power not in sheet.picks]:
        weaknesses.append(f"Has no {listed(lacking, 'or')}.")
    measure = "Compared with the author’s eight example characters, not with anyone at your table."
    if sheet.scale is not Scale.PEER:
        measure += f" This leaves out their {sheet.scale} scale, which is compared first."
    return Review(strengths, weaknesses, measure)


def _attribute(rating: Rating, strict: bool) -> str:
    ours = rules.Standing("", rating)
    others = (rules.standing(each.name, each.sheet, rating.ground) for each in EXAMPLES)
    winners = Counter(rules.judge([ours, other], strict=strict).winner for other in others)
    rest = [f"ties with {winners[None]}"] * bool(winners[None])
    rest += [f"loses to {winners[1]}"] * bool(winners[1])
    record = listed([f"beats {winners[0]} of the {len(EXAMPLES)} examples", *rest])
    picks = len(rating.slots)
    beaten = "picked it less often" if picks > 1 else "did not pick it"
    return f"{rating.ground_words}, picked {TIMES[picks]}, beats anyone who {beaten}. It {record}."


def _asset(slot: Slot) -> str:
    name = slot.pick.name
    meaning = MEANINGS.get(name, "A Holding: far more than a few possessions")
    if slot.pick.kind is PickKind.POWER:
        name = f"{'Advanced' if slot.advanced else 'Basic'} {name}"
    return f"{isolated(name)}. {meaning}."
