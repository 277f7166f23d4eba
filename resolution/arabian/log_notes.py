"""How harm, recovery and a flourish read on their roll."""

from characters.arabian.in_play import CONDITION
from resolution.arabian.condition_news import NEWS
from resolution.arabian.tactics import FLOURISH
from resolution.entries import notes, tones
from resolution.entries.notes import Note
from rpgtools.campaigns.visible_entries import VisibleEntry


@notes.writes(CONDITION)
def _condition(news: VisibleEntry, roll: VisibleEntry) -> Note:
    text = notes.text_of(news)
    if not (found := NEWS.search(text)):
        return Note(remark=text)
    # What a condition costs is in the fold.
    tone = tones.GOOD if found[1] == "no longer " else tones.BAD
    label = text[: found.end(2)]
    if news.is_mine and roll.is_mine:
        label = f"You are {found[1]}{found[2]}"
    return Note(label, tone, working=[text] if ":" in found[0] else [])


@notes.writes(FLOURISH)
def _flourish(flourish: VisibleEntry, roll: VisibleEntry) -> Note:
    part = flourish.parts[0]
    by_the_first = part["subject"] == roll.parts[0]["subject"] != ""
    who = "" if by_the_first else part["who"]
    return Note(who=who, text=f"“{part['text']}”", working=notes.working_of(flourish))
