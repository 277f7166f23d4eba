"""The history's filters, read from the query string."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from html import escape
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.safestring import SafeString, mark_safe

from resolution.history.names import KnownScene, by_subject, known_characters, known_scenes
from resolution.history.searching import Search
from rpgtools import limits
from rpgtools.campaigns.entry_kinds import kinds
from rpgtools.campaigns.models import AudienceKind, Entry, GameSession, Outcome, Seat
from rpgtools.text import fold
from rpgtools.web.forms import OneOf, Text

MENU = 50  # the latest game sessions and scenes on offer; any other can be named in the address
TERMS = 8
TERM = re.compile(r'["“„]([^"“”„]+)["“”]|([^\s"“”„]+)')
FILTERS = (
    "q",
    "session",
    "scene",
    "character",
    "player",
    "kind",
    "outcome",
    "seen",
    "since",
    "until",
)
CURSORS = ("before", "after", "at")
SEEN = [("private", "Some only (private)"), ("table", "The whole table")]
Options = list[tuple[str, str]]


def _row_field(label: str, rows: QuerySet[Any], missing: str) -> forms.ModelChoiceField[Any]:
    errors = {"invalid_choice": missing}
    return forms.ModelChoiceField(
        rows, label=label, to_field_name="uid", required=False, error_messages=errors
    )


def session_field(seat: Seat) -> forms.ModelChoiceField[Any]:
    missing = "This campaign has no such game session. Choose one from the list."
    return _row_field("Game session", seat.campaign.sessions.all(), missing)


def cursor_field(seat: Seat) -> forms.ModelChoiceField[Any]:
    missing = "That link points to no entry that you can read."
    return _row_field("", Entry.objects.visible_to(seat), missing)


def session_options(seat: Seat, chosen: GameSession | None) -> Options:
    return _options(seat.campaign.sessions.only("campaign", "uid", "number", "name"), chosen)


def _options(rows: QuerySet[Any], chosen: Any) -> Options:
    latest = list(rows.order_by("-pk")[:MENU])
    if chosen and chosen not in latest:
        latest.append(chosen)
    return [(row.uid, str(row)) for row in latest]


def _choice(label: str, options: Any, missing: str) -> OneOf:
    return OneOf(label, options, error_messages={"invalid_choice": missing})


def _day(label: str) -> forms.DateField:
    rule = "Give a date as year-month-day, such as 2025-03-31."
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), rule),
    )


@dataclass(frozen=True)
class Menu:
    field: forms.BoundField
    options: Options
    chosen: str = ""  # in place of what the address says

    @property
    def drawn(self) -> SafeString:
        """Built in Python, since Django's own widget renders a template for each option."""
        chosen = self.chosen or self.field.data
        return mark_safe(
            "".join(
                f'<option value="{escape(k)}"{" selected" * (k == chosen)}>{escape(v)}</option>'
                for k, v in self.options
            )
        )


class FilterForm(forms.Form):
    q = Text("Search", limits.LINE, placeholder="Search the campaign")
    outcome = _choice("Outcome", Outcome.choices, "There is no such outcome. Choose one here.")
    scene = forms.CharField(label="Scene", required=False)
    seen = _choice("Seen by", SEEN, "Choose what is private, or what the whole table saw.")
    since = _day("From")
    until = _day("To")

    def __init__(self, seat: Seat, query: QueryDict) -> None:
        self.characters = {known.uid: known for known in known_characters(seat)}
        # A link that was made before an unmasking names the character by their false name's id.
        if meant := by_subject(self.characters.values()).get(query.get("character", "")):
            query = query.copy()
            query["character"] = meant.uid
        super().__init__(query, auto_id="filter-%s")
        campaign = seat.campaign
        self.seat = seat
        self.players = {player.uid: player for player in campaign.seats.order_by("pk")}
        logged = [kind for kind in kinds.values() if kind.system in ("", campaign.system)]
        self.fields |= {
            "session": session_field(seat),
            "character": _choice(
                "Character",
                [(uid, known.name) for uid, known in self.characters.items()],
                "You know of no such character. Choose one from the list.",
            ),
            "player": _choice(
                "Player",
                [(uid, player.name) for uid, player in self.players.items()],
                "Nobody like that has sat at this table. Choose one from the list.",
            ),
            "kind": _choice(
                "Kind",
                sorted(((kind.key, kind.label) for kind in logged), key=lambda pair: pair[::-1]),
                "There is no such kind of entry. Choose one from the list.",
            ),
        }
        self.fields["q"].widget.input_type = "search"
        self.fields |= {name: cursor_field(seat) for name in CURSORS if name in query}

    def clean_q(self) -> str:
        text: str = self.cleaned_data["q"]
        if len(_terms(text)) > TERMS:
            raise forms.ValidationError(
                f"Search for {TERMS} words at most, or put a longer phrase in quotation marks."
            )
        return text

    def clean_scene(self) -> KnownScene | None:
        if not (uid := self.cleaned_data["scene"]):
            return None
        for scene in known_scenes(self.seat, uid=uid):
            return scene
        raise forms.ValidationError("This campaign has no such scene. Choose one here.")

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        for name in ("since", "until"):
            if name in self.errors:  # a date picker would drop what was typed
                self.fields[name].widget = forms.TextInput()
        if since and until and until < since:
            self.add_error("until", "This is before the “From” date. Swap the two.")

    @property
    def plain_terms(self) -> list[str]:
        """The words of a search that nothing narrows to the log."""
        narrowed = any(self.cleaned_data.get(name) for name in (*FILTERS[1:], *CURSORS))
        return [] if narrowed or "oldest" in self.data else _terms(self.cleaned_data["q"])

    def search(self, zone: tzinfo) -> Search:
        chosen, search = self.cleaned_data, Search(self.seat)
        if chosen["session"]:
            search = search.within(session=chosen["session"])
        if scene := chosen["scene"]:  # other scenes may run beside it
            search = search.within(scene=scene.pk).having(search.entries(scene=scene.pk))
        if chosen["since"]:
            search = search.since(datetime.combine(chosen["since"], time(), zone))
        if chosen["until"]:
            search = search.until(datetime.combine(chosen["until"] + timedelta(1), time(), zone))
        if chosen["kind"]:
            search = search.having(search.entries(kind=chosen["kind"]))
        if chosen["seen"]:
            private = [AudienceKind.CHOSEN, AudienceKind.GM]
            wanted = private if chosen["seen"] == "private" else [AudienceKind.TABLE]
            search = search.having(search.entries(audience__in=wanted))
        search = self._people(search)
        for term in _terms(chosen["q"]):
            search = search.having(search.parts(folded__contains=term))
        return search

    def _people(self, search: Search) -> Search:
        chosen, subjects = self.cleaned_data, []
        if player := self.players.get(chosen["player"]):
            # The GM logs most contests, so a player's entries include their characters'.
            subjects = [uid for uid, known in self.characters.items() if known.seat_id == player.pk]
            theirs = (search.parts(subject=subject) for subject in subjects)
            search = search.having(search.entries(author=player), *theirs)
        if character := self.characters.get(chosen["character"]):
            subjects = list(character.subjects)
            search = search.having(*(search.parts(subject=subject) for subject in subjects))
        if outcome := chosen["outcome"]:
            search = search.having(search.parts(standing=outcome))
            # The outcome must be that character's own, and not another side's in the same entry.
            if subjects:
                search = search.having(search.parts(standing=outcome, subject__in=subjects))
        return search

    def menus(self) -> Iterator[Menu]:
        session, scene = self.cleaned_data.get("session"), self.cleaned_data.get("scene")
        scenes = known_scenes(self.seat, MENU, **({"session": session} if session else {}))
        if session:  # side scenes outlast game sessions
            scenes += known_scenes(self.seat, MENU, is_side=True, session__lt=session)
        offered = {each.uid: str(each) for each in (*scenes, scene) if each}
        yield Menu(self["session"], session_options(self.seat, session))
        yield Menu(self["scene"], list(offered.items()))
        for name in ("character", "player", "kind", "outcome", "seen"):
            yield Menu(self[name], self._choices(name))

    def query(self, *, without: str = "") -> str:
        """The valid filters as a query string, with no page cursor."""
        names = [name for name in FILTERS if name != without and self.cleaned_data.get(name)]
        return urlencode({name: self.data[name] for name in names})

    def in_force(self) -> Iterator[tuple[str, str]]:
        """Each active filter's description, and the query string that would remove it."""
        for name in FILTERS[1:]:
            if value := self.cleaned_data.get(name):
                said = str(dict(self._choices(name)).get(value, value))
                label = "" if name == "session" else f"{self.fields[name].label}: "
                yield label + said, self.query(without=name)

    def _choices(self, name: str) -> Any:
        field = self.fields[name]
        return field.choices if isinstance(field, OneOf) else []


def _terms(text: str) -> list[str]:
    """Words and quoted phrases, longest first, as the longest is likely to be the rarest."""
    terms = dict.fromkeys(fold(phrase or word) for phrase, word in TERM.findall(text))
    return sorted(filter(None, terms), key=len, reverse=True)
