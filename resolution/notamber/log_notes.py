"""How a twist's roll and its words read on their contest."""

from resolution.entries import notes, tones
from resolution.entries.notes import Note
from resolution.notamber.twists import PROMISE, ROLL, TELLING
from rpgtools.campaigns.visible_entries import VisibleEntry


@notes.writes(ROLL)
def _roll(roll: VisibleEntry, contest: VisibleEntry) -> Note:
    fall = next((part for part in roll.parts if part["dice"]), roll.parts[-1])
    told = any(
        each.kind is TELLING and each.pk > roll.pk and not each.voided
        for each in contest.followers
        if _whose(each) == _whose(roll)
    )
    stands = fall["text"].removesuffix(PROMISE)
    return Note(
        tone=_tone(fall["verdict"]) if fall["player"] is not None else "",
        who=_name(roll, contest),
        dice=fall["dice"],
        verdict=fall["verdict"],
        remark=PROMISE.strip() if stands and not (told or roll.voided) else "",
        working=[*filter(None, [stands]), *notes.working_of(roll)],
    )


@notes.writes(TELLING)
def _telling(telling: VisibleEntry, contest: VisibleEntry) -> Note:
    body = telling.parts[-1]
    result, *shape = body["badges"] or [TELLING.label]
    return Note(
        shape[0] if shape else TELLING.label,
        _tone(result) if body["player"] is not None else "",
        who=_name(telling, contest),
        text=body["text"],
        working=[result],
    )


def _tone(result: str) -> str:
    return tones.GOOD if "opportunity" in result else tones.BAD if "complication" in result else ""


def _whose(entry: VisibleEntry) -> str:
    return str(entry.parts[0]["who"] or entry.parts[0]["title"])


def _name(entry: VisibleEntry, contest: VisibleEntry) -> str:
    """Needed unless the contest has just one player character, and the twist is theirs."""
    sides = [part for part in contest.parts if part["outcome"]]
    party = {part["subject"] for part in sides if part["player"] is not None}
    return "" if len(sides) == 1 or party == {entry.parts[0]["subject"]} else _whose(entry)
