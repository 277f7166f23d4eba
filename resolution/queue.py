"""What waits for a seat: the GM's "Needs you", or a player's requests and attempts."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from django.db.models import QuerySet, prefetch_related_objects

from characters import systems as sheet_systems
from characters.models import Character, SheetStage
from characters.visibility import Cast
from resolution import systems
from resolution.catching_up import previously
from resolution.contests import repeating, rulings, store
from resolution.contests.forms.player import AnswerForm
from resolution.contests.rendering import form_context
from resolution.contests.spec import in_teams
from resolution.contests.waiting import challenger, known_to_player, title_or_goal
from resolution.models import OPEN, UNLOGGED, Contest, OpenNote, Progress
from resolution.posts.reading import post_of
from resolution.scenes.queue import by_scene, held
from rpgtools.campaigns import visible_entries
from rpgtools.campaigns.compiled import compiled
from rpgtools.campaigns.models import Entry, Outcome, Seat
from rpgtools.text import listed
from rpgtools.web.pages import Widget


def waiting_for(seat: Seat, cast: Cast) -> list[Widget]:
    shared = _for_gm(seat, cast) if seat.is_gm else _for_player(seat, cast)
    own = systems.get(seat.campaign.system).queue(seat, cast)
    # A tie holds nobody up, so it must not push what does out of sight.
    items = sorted([*shared, *held(seat), *own], key=lambda item: item.template.endswith("#tie"))
    return by_scene(seat, items)


def _item(name: str, **context: object) -> Widget:
    if isinstance(contest := context.get("contest"), Contest):
        context["side_scene_id"] = contest.side_scene_id
    return Widget(f"resolution/queue.html#{name}", context)


@compiled
def _open_contests(seat: Seat) -> QuerySet[Contest]:
    contests = Contest.objects.filter(campaign=seat.campaign_id).order_by("pk")
    if seat.is_gm:
        return contests.filter(progress__in=OPEN)
    known = contests.filter(known_to_player(seat), progress__in=UNLOGGED)
    return known.distinct().select_related("author")


def _with_sides(seat: Seat, cast: Cast) -> list[Contest]:
    loaded = _open_contests(seat)
    prefetch_related_objects(loaded, "sides")
    for contest in loaded:
        contest.campaign = seat.campaign
    cast.attach_to((side for contest in loaded for side in contest.sides.all()), "character")
    return loaded


def _for_gm(seat: Seat, cast: Cast) -> Iterator[Widget]:
    contests = _with_sides(seat, cast)
    for contest in contests:
        if contest.progress in UNLOGGED and not any(s.awaited for s in contest.sides.all()):
            yield _item("attempt", contest=contest, names=_against(contest))
        elif contest.progress == Progress.TIED:
            tied = [str(s.character) for s in contest.sides.all() if s.outcome == Outcome.TIE]
            yield _item(
                "tie", contest=contest, names=listed(tied), rulings=rulings.choices_for(contest)
            )
    asked = [contest for contest in contests if contest.progress == Progress.ASKED]
    for _, group in groupby(asked, lambda contest: contest.request or contest.uid):
        batch = list(group)
        awaited = [(c.uid, str(s.character)) for c in batch for s in c.sides.all() if s.awaited]
        if awaited:
            one_contest = len(batch) == 1 and len(batch[0].sides.all()) > 1
            names = _against(batch[0]) if one_contest else ""
            yield _item("request", contest=batch[0], awaited=awaited, names=names)

    if end := previously.offered_to(seat):
        yield Widget("resolution/catching_up/previously.html#offer", {"end": end})
    yield from _notes(seat)
    for seen in cast.party:
        if seen.stage == SheetStage.SUBMITTED:
            gains = sheet_systems.get(seen.system).gains(cast.by_uid[seen.uid])
            yield _item("sheet", character=seen, gains=gains)
    yield from sheet_systems.get(seat.campaign.system).needs_gm(seat, cast.rows)


@visible_entries.loader
def _open_notes(gm: Seat) -> QuerySet[Entry]:
    # As a subquery: given a join, SQLite starts from the parts and walks the whole log.
    notes = OpenNote.objects.filter(campaign=gm.campaign_id).values("entry")
    return Entry.objects.filter(pk__in=notes)


def _notes(gm: Seat) -> Iterator[Widget]:
    """One card for all that a player has told the GM in one scene."""
    cards = defaultdict(list)
    for note in _open_notes(gm)[::-1]:
        cards[note.author_id, note.side_scene_id].append(note)
    for (_, side_scene_id), notes in cards.items():
        yield _item(
            "note",
            uid=notes[0].uid,
            who=notes[-1].author_name,
            notes=[(note.uid, post_of(note).text) for note in notes],
            side_scene_id=side_scene_id,
        )


def _against(contest: Contest) -> str:
    sides = contest.sides.all()
    teams = in_teams([_named(side.character) for side in sides], [side.team for side in sides])
    return " against ".join(map(listed, teams))


def _named(character: Character) -> str:
    return f"{character} (retired)" if character.retired else str(character)


def _for_player(seat: Seat, cast: Cast) -> Iterator[Widget]:
    answering = False
    for contest in _with_sides(seat, cast):
        awaited = [side.character for side in contest.sides.all() if side.awaited]
        due = any(c.seat_id == seat.pk and not c.retired for c in awaited)
        if due and not answering:
            answering = True  # one at a time: each has a big button at the foot of the screen
            form = AnswerForm(store.spec_of(seat, contest, cast.rows), cast)
            yield Widget("resolution/contest.html", form_context(form))
            continue
        # The GM may since have retired or hidden a side, but only PCs are ever awaited.
        on = "you, next" if due else listed(map(str, awaited)) or "the GM"
        yield _item(
            "waiting",
            uid=contest.uid,
            side_scene_id=contest.side_scene_id,
            title=title_or_goal(contest),
            summary=contest.summary,
            opponent=repeating.opponent_named(contest) if contest.author == seat else "",
            on=on,
            challenger="" if contest.author == seat else challenger(contest, seat),
            mine=contest.author == seat and not contest.request,
        )
