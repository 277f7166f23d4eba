"""Private notes on a character. They belong to whoever wrote them, and never pass with it.

A player's are a `PlayerNote` on a PC, and an `NpcNote` on an NPC. The GMs' own on an NPC are its
`gm_notes`. On a PC, `Character.notes` holds those that the GMs share or, outside a campaign, its
owner's. GMs can read them all.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from characters import met
from characters.met import Person
from characters.models import Answer, Character, NpcNote, PlayerNote
from rpgtools.campaigns.models import Seat
from rpgtools.text import isolated


class Writing(NamedTuple):
    """Something to read, for which the page has no box."""

    heading: str
    text: str
    about: str = ""  # the id of the person on whose page it can be changed


def of(character: Character, seat: Seat | None) -> str:
    """What this seat's own Notes box holds."""
    if character.writer(seat) is None:
        return character.gm_notes if character.is_npc else character.notes
    return character.player_notes.filter(seat=seat).values_list("text", flat=True).first() or ""


def write(character: Character, seat: Seat | None, text: str) -> None:
    if character.writer(seat) is None:
        character.update(**{"gm_notes" if character.is_npc else "notes": text})
    elif text:
        character.player_notes.update_or_create(seat=seat, defaults={"text": text})
    else:
        character.player_notes.filter(seat=seat).delete()


def on_person(seat: Seat, person: Person) -> str:
    """A player's notes on someone they have met."""
    if person.character and not person.character.is_npc:
        return of(person.character, seat)
    return seat.npc_notes.filter(subject=person.uid).values_list("text", flat=True).first() or ""


def write_on_person(seat: Seat, person: Person, text: str) -> None:
    if person.character and not person.character.is_npc:
        write(person.character, seat, text)
    elif text:
        really = person.character or seat.campaign.characters.filter(uid=person.uid).first()
        known = {"character": really} if really else {}
        seat.npc_notes.update_or_create(subject=person.uid, defaults={"text": text, **known})
    else:
        seat.npc_notes.filter(subject=person.uid).delete()


def to_read(character: Character, seat: Seat | None) -> list[Writing]:
    """The notes and answers that this seat may read on a sheet, but has no box for."""
    if seat is None or (character.controlled_by(seat) and not seat.is_gm):
        return []
    if not seat.is_gm:
        own = [Writing("Your notes", of(character, seat), character.uid)]
        return _written([*own, *earlier_answers(character, seat)])
    writer = character.writer(seat)
    rows = character.npc_notes if character.is_npc else character.player_notes
    others = rows.exclude(seat=writer) if writer else rows.all()
    found = [
        Writing(f"{name}’s notes", text)
        for name, text in others.order_by("pk").values_list("seat__name", "text")
    ]
    if writer:
        found.append(Writing("Notes that came with the sheet", character.notes))
    answers = defaultdict(list)
    for answer in character.answers.exclude(seat=writer).select_related("seat"):
        answers[answer.seat].append(answer)
    found += (
        Writing(f"{by}’s answers" if by else "Answers that the GMs share", _in_words(given))
        for by, given in answers.items()
    )
    return _written(found)


def earlier_answers(character: Character, seat: Seat) -> list[Writing]:
    """A player's answers about a character that they no longer play."""
    return _written([Writing("Your answers", _in_words(character.answers.filter(seat=seat)))])


def on_masks(seat: Seat, masks: Iterable[Person]) -> list[Writing]:
    return _written(Writing(f"Your notes on {m.name}", on_person(seat, m), m.uid) for m in masks)


def to_print(character: Character, seat: Seat | None) -> str:
    """A GM prints a sheet to hand out, so it has its player's notes and never the GMs'."""
    if seat and seat.is_gm:
        return of(character, character.seat) if character.seat else ""
    return of(character, seat)


def on_others(seat: Seat) -> list[Writing]:
    """All that this seat has written about anyone whom it doesn't play now."""
    pcs = seat.campaign.characters.filter(is_npc=False).exclude(seat=seat)
    rows = seat.notes.filter(character__in=pcs).select_related("character").order_by("pk")
    found = [Writing(f"Your notes on {r.character}", r.text, r.character.uid) for r in rows]
    answers = defaultdict(list)
    for answer in seat.answers.filter(character__in=pcs).select_related("character"):
        answers[answer.character].append(answer)
    found += (Writing(f"Your answers for {pc}", _in_words(given)) for pc, given in answers.items())
    if on_npcs := dict(seat.npc_notes.order_by("pk").values_list("subject", "text")):
        names = met.names(seat, list(on_npcs))
        found += (
            Writing(f"Your notes on {names[uid]}", text, uid)
            for uid, text in on_npcs.items()
            if uid in names
        )
    return found


def readable_by(seat: Seat) -> Iterator[Writing]:
    """Every note and answer that this seat may read, a few rows at a time, for the search."""
    if seat.is_gm:
        cast = seat.campaign.characters.order_by("pk").values_list("uid", "gm_notes", "notes")
        for uid, *texts in cast.iterator(20):
            yield from _written(Writing("GM’s notes", text, uid) for text in texts)
    whose = {"character__campaign": seat.campaign_id} if seat.is_gm else {"seat": seat.pk}
    for model, what in ((PlayerNote, "notes"), (NpcNote, "notes"), (Answer, "answer")):
        # Who an NPC really is may be a secret.
        about = "subject" if model is NpcNote and not seat.is_gm else "character__uid"
        rows = model._default_manager.filter(**whose).order_by("pk")
        for uid, writer, name, text in rows.values_list(
            about, "seat", "seat__name", "text"
        ).iterator(50):
            by = "Your" if writer == seat.pk else f"{isolated(name or 'GM')}’s"
            yield Writing(f"{by} {what}", text, uid)


def _in_words(answers: Iterable[Answer]) -> str:
    return "\n\n".join(f"{answer.question}\n{answer.text}" for answer in answers)


def _written(writings: Iterable[Writing]) -> list[Writing]:
    return [writing for writing in writings if writing.text]
