"""What a search finds outside the log: pages, characters, notes and prepared scenes.

Each source starts from what the seat may read, so no match, count or order depends on a secret.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from django.core import paginator
from django.db.models import Q, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan
from django.utils.safestring import SafeString

from characters import met, namesakes, notes, tags
from characters.models import Character
from characters.visibility import load_acquaintances
from resolution.history.excerpts import excerpt, marked
from resolution.history.names import Known
from resolution.notebook import visibility
from resolution.notebook.models import Page
from resolution.notebook.places import without_pictures
from resolution.preparing.plans import scenes_of
from rpgtools import limits
from rpgtools.campaigns.models import Seat
from rpgtools.prose.links import unlinked
from rpgtools.server import long_work
from rpgtools.text import by_name, fold
from rpgtools.web import throttles

AT_FIRST, AT_ONCE = 4, 20  # of one group: above the log, and on a page of its own
MANY_PAGES = 100  # a search of more may take too long to hold a place in the queue
LABELS = {
    "characters": "Characters",
    "pages": "Notebook",
    "notes": "Notes",
    "scenes": "Prepared scenes",
}
_long_searches = long_work.Turns(throttles.SEARCHES_OF_SEAT, throttles.SEARCHES)
Section = tuple[str, str]  # a label, which may be empty, and a text


@dataclass(frozen=True)
class Match:
    title: str
    url: str
    sections: Callable[[], Sequence[Section]]  # called only for the few that are shown


@dataclass(frozen=True)
class Find:
    title: SafeString
    url: str
    label: str
    excerpt: SafeString


@dataclass(frozen=True)
class Group:
    key: str
    label: str
    finds: list[Find]
    part: "paginator.Page[Match]"
    cut_short: bool  # there was more text than one search reads


class Finder:
    def __init__(self, seat: Seat, terms: Sequence[str], people: Iterable[Known]) -> None:
        """The terms are folded, and the people are those whom the log's filters offer."""
        self.seat, self.terms, self.people = seat, terms, people
        self.cut_short = False

    def groups(self) -> list[Group]:
        """The first few of each kind."""
        found = (self.group(key, size=AT_FIRST) for key in LABELS)
        return [group for group in found if group.finds or group.cut_short]

    def group(self, key: str, number: str | None = None, size: int = AT_ONCE) -> Group:
        sources = {
            "characters": self._characters,
            "pages": self._pages,
            "notes": self._notes,
            "scenes": self._scenes,
        }
        self.cut_short = False
        part = paginator.Paginator(sorted(sources[key](), key=self._rank), size).get_page(number)
        return Group(key, LABELS[key], list(map(self._shown, part)), part, self.cut_short)

    def _rank(self, match: Match) -> tuple[int, object]:
        """Those with more of the words in their title come first."""
        title = fold(match.title)
        return -sum(term in title for term in self.terms), by_name(match.title)

    def _shown(self, match: Match) -> Find:
        written = [(label, unlinked(text)) for label, text in match.sections() if text]
        telling = (each for each in written if any(map(fold(each[1]).__contains__, self.terms)))
        label, text = next(telling, written[0] if written else ("", ""))
        return Find(marked(match.title, self.terms), match.url, label, excerpt(text, self.terms))

    def _matching(self, texts: Iterable[tuple[str, str, str, list[Section]]]) -> Iterator[Match]:
        """Of texts that have no folded column, each with its title, its name and its address."""
        room = limits.SEARCHED
        for title, name, url, sections in texts:
            if room <= 0:
                self.cut_short = True
                return
            room -= sum(len(text) + 100 for _, text in sections)
            folded = "\n".join([fold(name), *(fold(unlinked(text)) for _, text in sections)])
            if all(term in folded for term in self.terms):
                yield Match(title, url, sections.copy)

    def _pages(self) -> Iterator[Match]:
        seat, visible = self.seat, Page.objects.visible_to(self.seat)
        columns = ("folded", "gm_folded") if seat.is_gm else ("folded",)
        # The database rules out most pages by one word, and Python looks for the rest, at which it
        # is several times faster. SQLite's LIKE is far slower than INSTR on repetitive text.
        longest, *others = sorted(self.terms, key=len, reverse=True)
        places = (StrIndex(column, Value(longest)) for column in columns)
        likely = visible.filter(reduce(or_, (Q(GreaterThan(place, 0)) for place in places)))
        rows = likely.order_by("pk").values_list("uid", "title", *(columns if others else ()))
        with _long_searches.next(seat.pk) if visible.count() > MANY_PAGES else nullcontext():
            found = [
                (uid, title)
                for uid, title, *texts in rows.iterator(20)
                if all(any(term in text for text in texts) for term in others)
            ]

        def reader(uid: str) -> Callable[[], list[Section]]:
            def sections() -> list[Section]:
                rows = visible.filter(uid=uid).values_list("text", "tags", "gm_text")
                text, line, secret = map(without_pictures, rows.first() or ("", "", ""))
                return [("", text), ("Tags", line), ("GM only", secret if seat.is_gm else "")]

            return sections

        for uid, title in found:
            yield Match(title, visibility.address(seat, uid), reader(uid))

    def _characters(self) -> Iterator[Match]:
        return self._matching(
            (each.name, each.name, met.address(self.seat, each.uid), self._faces.get(each.uid, []))
            for each in self.people
        )

    @cached_property
    def _faces(self) -> dict[str, list[Section]]:
        """What the seat may read of each character, by the id that it knows them by."""
        seat, faces, tagged = self.seat, {}, tags.by_npc(self.seat)
        columns = ("uid", "alias_uid", "is_npc", "seat_id", "concept", "known_for", "description")
        known = Character.objects.known_to(seat)
        rows = list(known.only(*columns, "alias_description", *namesakes.COLUMNS))
        load_acquaintances(rows)
        for row in rows:
            if (uid := row.known_as(seat).uid) != row.uid:
                faces[uid] = [("", row.alias_description)]
                continue
            readable = row.controlled_by(seat) or (seat.campaign.open_sheets and not row.is_npc)
            faces[uid] = [
                ("", row.description),
                ("Known for", row.known_for),
                ("Concept", row.concept if readable else ""),
                ("Passes as", row.alias),
                ("Under their false name", row.alias_description if seat.is_gm else ""),
                ("Tags", ", ".join(tagged.get(uid, ()))),
            ]
        return faces

    def _notes(self) -> Iterator[Match]:
        names = {each.uid: each.name for each in self.people}
        if not self.seat.is_gm:  # they may have notes on a name that is in none of their entries
            noted = set(self.seat.npc_notes.values_list("subject", flat=True)) - names.keys()
            names |= met.names(self.seat, list(noted)) if noted else {}
        return self._matching(
            (names[each.about], "", met.address(self.seat, each.about), [(each.heading, each.text)])
            for each in notes.readable_by(self.seat)
            if each.about in names
        )

    def _scenes(self) -> Iterator[Match]:
        scenes = scenes_of(self.seat).iterator(20) if self.seat.is_gm else ()
        return self._matching(
            (s.title, s.title, s.get_absolute_url(), [("", s.text), ("Notes", s.notes)])
            for s in scenes
        )
