"""Posting, private notes between a player and the GM, and free rolls."""

from resolution.dice import seeds
from resolution.models import OpenNote
from resolution.notebook import backlinks
from resolution.posts.formulas import Formula
from resolution.posts.kinds import POST, ROLL
from resolution.posts.speakers import NARRATOR, Speaker
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, TABLE, Audience, only
from rpgtools.campaigns.models import Entry
from rpgtools.campaigns.words import Words
from rpgtools.text import with_minus


def say(
    act: Act,
    text: str,
    audience: Audience = TABLE,
    speaker: Speaker | None = None,
    *,
    emote: bool = False,
) -> Entry:
    """With no speaker it is table talk."""
    speaker = speaker or Speaker.oneself(act.seat)
    audience = act.reach(audience)
    heads = speaker.heads(Words(voice=speaker.voice.value, emote=emote), audience)
    entry = act.log(POST, *heads, Words(text=text, markdown=True), audience=audience)
    backlinks.note_entry(entry, text)
    if not act.seat.is_gm and audience == only(act.seat):
        OpenNote.objects.create(campaign=act.campaign, entry=entry)
        act.stale(GM_ONLY)
    return entry


def close_note(act: Act, entry: Entry, reply: str = "") -> None:
    act.go_to(entry.side_scene_id)
    OpenNote.objects.filter(entry=entry).delete()
    if reply:
        if not act.can_act(entry.author):
            act.go_to(None)  # they have left its scene, or it is over
        say(act, reply, only(entry.author), NARRATOR)
    act.stale(GM_ONLY)


def roll(
    act: Act,
    formula: Formula,
    label: str = "",
    audience: Audience = TABLE,
    speaker: Speaker | None = None,
) -> Entry:
    speaker = (speaker or Speaker.oneself(act.seat)).embodied(act.seat)
    audience = act.reach(audience)
    total, throws = formula.modifier, []
    for place, dice in enumerate(formula.dice, 1):
        throw = seeds.throw(
            act, sides=dice.sides, count=dice.count, side=str(place), secret=audience != TABLE
        )
        total += dice.total(throw.faces)
        throws.append(Words(dice=throw.stored() | ({} if dice.fudge else {"numbered": True})))
    head = Words(title=f"Rolls {formula}", text=label, verdict=f"Total {with_minus(total)}")
    return act.log(ROLL, *speaker.heads(head, audience), *throws, audience=audience)
