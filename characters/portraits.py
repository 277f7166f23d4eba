"""A character's portrait, and their false name's. Each is a picture of its own.

Other players get only the thumbnail, so what was cropped away stays with its player and the GMs.
"""

from django.db.models import Q, QuerySet, prefetch_related_objects

from characters import namesakes
from characters.models import Character
from rpgtools.campaigns.audiences import TABLE
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import AudienceKind, Picture, Seat
from rpgtools.campaigns.pictures import store
from rpgtools.campaigns.pictures.views import Sight
from rpgtools.campaigns.visible_entries import VisibleEntry

TRUE_FACE, FALSE_FACE = "portrait", "alias_portrait"  # the columns of `Character` that hold them


def put(character: Character, column: str, picture: Picture) -> None:
    """In place of the one that was there. Call this and `remove` within `changing`."""
    store.keep(_keeper(character), picture, replacing=getattr(character, f"{column}_id"))
    character.update(**{column: picture})


def remove(character: Character, *columns: str) -> None:
    for column in columns:
        if picture := getattr(character, column):
            character.update(**{column: None})
            picture.delete()


def copy(original: Character, to: Character) -> bool:
    """False if there was no room. The false name's goes only where that name has gone."""
    for column in (TRUE_FACE, FALSE_FACE) if to.alias == original.alias else (TRUE_FACE,):
        # Read whole, since the original's campaign is not locked and it may go at any moment.
        pk = getattr(original, f"{column}_id")
        if pk and (picture := Picture.objects.defer(None).filter(pk=pk).first()):
            try:
                to.update(**{column: store.copy(_keeper(to), picture)})
            except store.NoRoom:
                return False
    return True


def preload(characters: list[Character]) -> None:
    for column in (TRUE_FACE, FALSE_FACE):
        prefetch_related_objects([c for c in characters if getattr(c, f"{column}_id")], column)


def address(character: Character, subject: str) -> str:
    """Of the portrait that goes with one of their two ids, if there is one."""
    picture = character.portrait if subject == character.uid else character.alias_portrait
    return picture.thumbnail_url if picture and subject else ""


def on_entry(entry: VisibleEntry) -> str:
    """The portrait of whom its heading names, while its reader still knows them by that name."""
    subject = entry.parts[0]["subject"]
    if not subject or entry.reading is None:
        return ""
    reader, found = entry.reading.seat, entry.reading.found
    if "portraits" not in found:
        found["portraits"] = _portrayed(reader.campaign_id)
    character, url = found["portraits"].get(subject, (None, ""))
    if url and not reader.is_gm:
        # Players share one drawing of what the whole table reads.
        known = character.known_as(TABLE if entry.audience == AudienceKind.TABLE else reader)
        if known.uid not in (subject, character.uid):
            return ""
    return str(url)


def _portrayed(campaign_id: int) -> dict[str, tuple[Character, str]]:
    found = {}
    for character in _with_portraits(campaign_id):
        for subject in (character.uid, character.alias_uid):
            found[subject] = character, address(character, subject)
    return found


@compiled
def _with_portraits(campaign_id: int) -> QuerySet[Character]:
    rows = Character.objects.filter(campaign=campaign_id)
    return (
        rows.exclude(portrait=None, alias_portrait=None)
        .select_related(TRUE_FACE, FALSE_FACE)
        .only("uid", "alias_uid", *namesakes.COLUMNS, f"{TRUE_FACE}__uid", f"{FALSE_FACE}__uid")
    )


def sight(picture: Picture, seat: Seat) -> Sight:
    shown = Q(portrait=picture) | Q(alias_portrait=picture)
    character = Character.objects.known_to(seat).filter(shown).first()
    if character is None:
        return Sight.NOTHING
    if character.controlled_by(seat):
        return Sight.WHOLE
    masked = character.known_as(seat).uid != character.uid
    return Sight.NOTHING if masked and character.portrait_id == picture.pk else Sight.THUMBNAIL


def _keeper(character: Character) -> store.Keeper:
    keeper = character.campaign or character.owner
    assert keeper
    return keeper
