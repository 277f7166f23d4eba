"""Whether imported rows, each valid alone, make a campaign whose pages can be drawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import (
    Count,
    Exists,
    F,
    Model,
    OuterRef,
    Q,
    QuerySet,
    Sum,
    TextField,
    functions,
)
from django.db.models.functions import Length
from django.template.loader import render_to_string

from characters import moves
from characters import systems as sheet_systems
from characters.files import sheet_file
from characters.models import Character, HeldChange
from characters.visibility import Cast, load, see
from resolution import queue, systems
from resolution.archive import bounds
from resolution.contests import store
from resolution.contests.rendering import form_context, new_form
from resolution.models import OPEN, UNLOGGED, OpenNote, Progress, Side
from resolution.posts.kinds import POST
from rpgtools import limits
from rpgtools.campaigns.models import Campaign, Part, Reach, Scope
from rpgtools.refusal import Refusal

LAST_SESSION = 1_000_000


class Unsound(Exception):
    def __init__(self, row: Model, cause: str) -> None:
        super().__init__(cause)
        self.row = row


def check(campaign: Campaign) -> Iterator[float]:
    """It only reads. As it goes, it yields the share that is done."""
    for offenders, cause in _rules(campaign):
        for row in offenders[:1]:
            raise Unsound(row, cause)
    _check_waiting_text(campaign)
    yield from _rehearse(campaign)


def _rules(campaign: Campaign) -> Iterator[tuple[QuerySet[Any], str]]:
    """The rows that break each thing that play takes for granted."""
    itself = Campaign.with_hidden.filter(pk=campaign.pk)
    seats, cast = campaign.seats.filter(active=True), campaign.characters.all()
    yield itself.exclude(Exists(seats.filter(is_gm=True))), "it has no active GM seat."
    yield seats.order_by("pk")[limits.SEATS :], f"a campaign has {limits.SEATS} seats at most."
    yield cast.exclude(system=campaign.system), "system: it differs from the campaign’s."
    later = campaign.sessions.filter(number__gt=OuterRef("session__number"))
    yield itself.filter(Q(session=None) | Exists(later)), "session: it must be the latest one."
    yield campaign.sessions.filter(number__gt=LAST_SESSION), f"number: {LAST_SESSION:,} at most."

    entries = campaign.entries.all()
    for_gm = Part.objects.filter(entry=OuterRef("pk")).exclude(reach=Reach.PLAYERS)
    yield entries.exclude(Exists(for_gm)), "it has no part that the GM can read."
    yield entries.filter(target__gte=F("pk")), "target: it must be an earlier entry."
    followed = entries.exclude(target=None).values("target").annotate(sequels=Count("pk"))
    crowded = followed.filter(sequels__gt=bounds.SEQUELS).values("target")
    yield entries.filter(pk__in=crowded), f"{bounds.SEQUELS:,} entries at most follow from one."
    notes = OpenNote.objects.filter(campaign=campaign)
    yield notes.exclude(entry__kind=POST.key), "its entry is not a message."

    contests, unlogged = campaign.contests.all(), [*UNLOGGED, Progress.WITHDRAWN]
    yield (
        contests.filter(Q(entry=None) ^ Q(progress__in=unlogged)),
        "entry: a contest has one just when it has been logged.",
    )
    yield from _rules_of_side_scenes(campaign)


def _rules_of_side_scenes(campaign: Campaign) -> Iterator[tuple[QuerySet[Any], str]]:
    aside, needed = campaign.scenes.filter(is_side=True), "it must be a side scene."
    itself = Campaign.with_hidden.filter(pk=campaign.pk)
    yield itself.filter(scene__in=aside), "scene: the table’s can’t be a side scene."
    entries = campaign.entries.exclude(scope=Scope.TABLE)
    yield entries.exclude(scene__in=aside), f"scene: with this scope, {needed}"
    contests = campaign.contests.exclude(side_scene=None)
    yield contests.exclude(side_scene__in=aside), f"side_scene: {needed}"
    held = HeldChange.objects.filter(character__campaign=campaign)
    yield held.exclude(scene__in=aside), f"scene: {needed}"


def _check_waiting_text(campaign: Campaign) -> None:
    open_ones = campaign.contests.filter(progress__in=OPEN)
    notes = OpenNote.objects.filter(campaign=campaign).values("entry")
    waiting = [
        (open_ones, ("summary", "terms", "proposal")),
        (Side.objects.filter(contest__in=open_ones), ("choices",)),
        (Part.objects.filter(entry__in=notes), ("data",)),
    ]
    for rows, columns in waiting:
        sizes = rows.aggregate(**{f"{c}_size": Sum(_length(c)) for c in columns})
        if sum(filter(None, sizes.values())) > bounds.WAITING_TEXT:
            most = f"{bounds.WAITING_TEXT:,} characters"
            raise Unsound(campaign, f"what waits for the GM holds {most} at most.")


def _rehearse(campaign: Campaign) -> Iterator[float]:
    """Only a system knows what its rows mean, so have it read them all as its pages will."""
    sheets, play = sheet_systems.get(campaign.system), systems.get(campaign.system)
    with _blaming(campaign, "its settings or lists"):
        if form := sheets.settings_form(campaign, None):
            for name, value in form.initial.items():
                with _blaming(campaign, f"the setting “{form[name].label}”"):
                    form.fields[name].clean(value)
        reference = play.reference(campaign)
        render_to_string(reference.template, dict(reference.context))
        everyone = load(campaign.characters.all(), campaign)
    seats = list(campaign.seats.filter(active=True))
    steps = len(everyone) + len(seats)
    for done, character in enumerate(everyone):
        yield done / steps
        with _blaming(character, f"the sheet of {character}"):
            _read_sheet(character)
    del everyone
    for done, seat in enumerate(seats, steps - len(seats)):
        yield done / steps
        with _blaming(seat, f"what waits for {seat} at the table"):
            cast = Cast(seat)
            with connection.execute_wrapper(_RowBudget()):
                queue.waiting_for(seat, cast)
                play.panel(seat, cast)
            form_context(new_form(seat, cast, {}))
    gm = next(seat for seat in seats if seat.is_gm)
    rows = Cast(gm, retired=True).rows
    for contest in campaign.contests.filter(progress__in=UNLOGGED):
        yield 1
        with _blaming(contest, "this waiting contest"):
            store.spec_of(gm, contest, rows)


class _RowBudget:
    """Counts what each query would load before it runs, whichever system's tables it reads."""

    def __init__(self) -> None:
        self.left, self.counting = bounds.WAITING_ROWS, False

    def __call__(self, execute: Callable[..., Any], sql: str, params: Any, *more: Any) -> Any:
        if sql.startswith("SELECT") and not self.counting:
            self.counting = True
            with connection.cursor() as cursor:
                found = f"SELECT 1 FROM ({sql}) AS found LIMIT {self.left + 1}"
                cursor.execute(f"SELECT COUNT(*) FROM ({found}) AS counted", params)
                self.left -= cursor.fetchone()[0]
            self.counting = False
            if self.left < 0:
                raise Refusal(f"It has more than {bounds.WAITING_ROWS:,} rows.")
        return execute(sql, params, *more)


def _length(column: str) -> Length:
    return Length(functions.Cast(column, TextField()))


def _read_sheet(character: Character) -> None:
    # A sheet file's bounds are tighter than its columns'.
    sheet_file.check(sheet_file.dump(character) | {"moves": moves.to_file(character)})
    seen = see(character, None)
    for template in (seen.card_template, seen.sheet_template):
        render_to_string(template, {"character": seen, "sheet": seen.sheet})
    for step in sheet_systems.get(character.system).steps(character):
        step.form(character).counter()


@contextmanager
def _blaming(row: Model, what: str) -> Iterator[None]:
    try:
        yield
    except (Unsound, DatabaseError):
        raise
    except Exception as error:
        if isinstance(error, ValidationError):
            cause = " ".join(error.messages)
        elif isinstance(error, Refusal):
            cause = str(error)
        elif isinstance(error, ObjectDoesNotExist):
            cause = "One of its rows is missing."
        else:
            cause = "Its rows don’t fit together."
        raise Unsound(row, f"{what} can’t be used. {cause}") from error
