"""“Previously…”: the GM's summary of a game session, which greets each player on their return.

It is the narrator's post, so it is edited, searched and relayed like any other. A player's read
mark holds it until they put it away. A GM's holds the session's end, until they write or decline.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import Min, QuerySet

from resolution.contests.services import CONTEST
from resolution.history import recap
from resolution.history.searching import Search
from resolution.posts import services
from resolution.posts.kinds import POST, Voice
from resolution.posts.reading import post_of
from resolution.posts.speakers import NARRATOR
from rpgtools import limits
from rpgtools.campaigns import read_marks, visible_entries
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.audiences import GM_ONLY, anyone_at
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Campaign, Entry, GameSession, ReadMark, Seat
from rpgtools.campaigns.scenes import SCENE, SESSION
from rpgtools.campaigns.visible_entries import VisibleEntry
from rpgtools.prose.rewriting import escaped
from rpgtools.text import shorten

HEADING = "# Previously…\n\n"
LONGEST = limits.POST - len(HEADING)
LOOKED_AT = 300  # of a session's last scenes and contests
RESULTS_A_SCENE = 4
LONGEST_RESULT = 300


def last_ended(campaign: Campaign) -> GameSession | None:
    return campaign.sessions.filter(ended__isnull=False).order_by("number").last()


def on_session_ended(act: Act, session: GameSession, **_: Any) -> None:
    end = Entry.objects.filter(campaign=act.campaign, kind=SESSION.key).latest("pk")
    ReadMark.objects.filter(seat__campaign=act.campaign).update(greeting=None)
    read_marks.greet(act.seat, end)


def offered_to(gm: Seat) -> Entry | None:
    """The end of a game session that this GM has yet to sum up."""
    return next((mark.greeting for mark in _greetings(gm.pk, SESSION.key)), None)


def greeting_for(seat: Seat) -> VisibleEntry | None:
    held = (mark.greeting_id for mark in _greetings(seat.pk, POST.key))
    posts = visible_entries.load(seat, filter(None, held))
    return next((each for each in posts if not (each.voided or post_of(each).retracted)), None)


@compiled
def _greetings(seat_id: int, kind: str) -> QuerySet[ReadMark]:
    marks = ReadMark.objects.filter(seat=seat_id, greeting__kind=kind)
    return marks.select_related("greeting__session")


def publish(act: Act, text: str) -> Entry:
    act.go_to(None)
    entry = services.say(act, HEADING + text, speaker=NARRATOR)
    ReadMark.objects.filter(seat__campaign=act.campaign).update(greeting=None)
    for seat in act.campaign.seats.filter(active=True, is_gm=False):
        read_marks.greet(seat, entry)
    act.stale(GM_ONLY)
    return entry


def draft(session: GameSession) -> str:
    """How each scene opened and a few of its results, as read by someone told no secret."""
    anyone = anyone_at(session.campaign)
    told = Entry.objects.visible_to(anyone).filter(session=session, voided=False)
    latest = told.filter(kind__in=[SCENE.key, CONTEST.key]).order_by("-pk")[:LOOKED_AT]
    narrated = told.filter(kind=POST.key, parts__data__voice=Voice.NARRATOR.value).exclude(
        scene=None
    )
    openings = narrated.values("scene").annotate(first=Min("pk")).order_by("-first")[:LOOKED_AT]
    wanted = [*latest.values_list("pk", flat=True), *openings.values_list("first", flat=True)]
    entries = visible_entries.load(anyone, wanted)[::-1]
    chapters = recap.chapters(Search(anyone).within(session=session), entries, talk=False)
    blocks = [block for chapter in chapters for block in _blocks(chapter)]
    while sum(len(block) + 2 for block in blocks) > LONGEST:
        del blocks[0]
    return "\n\n".join(blocks)


def _blocks(chapter: recap.Chapter) -> Iterator[str]:
    if chapter.scene:
        yield f"**{escaped(chapter.scene)}**"
    for beat in chapter.beats:
        if beat.post and not beat.post.text.startswith(HEADING):
            yield shorten(beat.post.text.split("\n\n")[0], LONGEST_RESULT)
    settled = [beat for beat in chapter.beats if any(line.verdict for line in beat.lines)]
    # Those that somebody gave a title or words to matter most, and then the last.
    chosen = sorted(settled, key=_has_story)[-RESULTS_A_SCENE:]
    if results := [f"- {_result(beat)}" for beat in settled if beat in chosen]:
        yield "\n".join(results)


def _has_story(beat: recap.Beat) -> bool:
    return bool(beat.lines[0].who or _words(beat))


def _words(beat: recap.Beat) -> list[str]:
    """What was told of it, then or later. A ranking is left out."""
    lines = [line for each in (beat, *beat.sequels) for line in each.lines]
    return [line.text for line in lines if line.text and not line.verdict]


def _result(beat: recap.Beat) -> str:
    verdicts = [line for line in beat.lines if line.verdict]
    several = len(verdicts) > 1
    outcome = "; ".join(
        f"{v.who}: {v.verdict}" if several and v.who else v.verdict for v in verdicts
    )
    head = beat.lines[0]
    # Where the outcome was told in words, what was compared would only clutter them.
    title = f"{head.title} ({head.who})" if head.who and not _words(beat) else head.title
    said = " ".join([f"{title} — {outcome}.", *_words(beat)])
    return escaped(shorten(" ".join(said.split()), LONGEST_RESULT))
