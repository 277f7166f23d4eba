"""Private notes on a character. They belong to whoever wrote them, and never pass with it.

A player's are a `PlayerNote`. `Character.notes` holds those that the GMs share or, outside a
campaign, its owner's. GMs can read them all.
"""

from characters.models import Character
from rpgtools.campaigns.models import Seat


def of(character: Character, seat: Seat | None) -> str:
    """What this seat's own Notes box holds."""
    if _shares(character, seat):
        return character.notes
    return character.player_notes.filter(seat=seat).values_list("text", flat=True).first() or ""


def write(character: Character, seat: Seat | None, text: str) -> None:
    if _shares(character, seat):
        character.notes = text
        character.save(update_fields=["notes"])
    elif text:
        character.player_notes.update_or_create(seat=seat, defaults={"text": text})
    else:
        character.player_notes.filter(seat=seat).delete()


def to_read(character: Character, seat: Seat | None) -> list[tuple[str, str]]:
    """Headings and texts of the notes that this seat may read but has no box for."""
    if seat is None:
        return []
    if not seat.is_gm:
        own = "" if character.controlled_by(seat) else of(character, seat)
        return [("Your notes", own)] if own else []
    rows, shared = character.player_notes.order_by("pk"), []
    if not _shares(character, seat):
        rows, shared = rows.exclude(seat=seat), [("Notes that the GMs share", character.notes)]
    theirs = [(f"{name}’s notes", text) for name, text in rows.values_list("seat__name", "text")]
    return [(heading, text) for heading, text in theirs + shared if text]


def to_print(character: Character, seat: Seat | None) -> str:
    """A GM prints a PC's sheet to hand to its player, so it has that player's notes."""
    if seat and seat.is_gm and not character.is_npc:
        return of(character, character.seat) if character.seat else ""
    return of(character, seat)


def on_others(seat: Seat) -> list[tuple[str, str]]:
    """Headings and texts of this seat's notes on characters that it doesn't play now."""
    known = Character.objects.known_to(seat).exclude(seat=seat)
    rows = seat.notes.filter(character__in=known).select_related("character").order_by("pk")
    return [(f"Your notes on {row.character.known_as(seat).name}", row.text) for row in rows]


def _shares(character: Character, seat: Seat | None) -> bool:
    """A GM writes as a player only on a character of their own."""
    return seat is None or (seat.is_gm and character.seat_id != seat.pk)
