"""Makes private pages of Markdown files, a few to a transaction, each along with its pictures.

A page that is there already is passed over, so an import that was cut off can be sent again.
"""

import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256

from resolution.archive import progress
from resolution.notebook import names, places, services
from resolution.notebook.files import notes
from resolution.notebook.files.embeds import Embed, Placing
from resolution.notebook.files.exporting import note_of
from resolution.notebook.files.notes import Note
from resolution.notebook.files.unpacking import Unpacked
from resolution.notebook.models import Page
from resolution.notebook.visibility import tags_in
from rpgtools import limits
from rpgtools.campaigns.acts import Act, acting_as
from rpgtools.campaigns.models import Picture, Seat
from rpgtools.campaigns.pictures import preparing, store
from rpgtools.refusal import Refusal
from rpgtools.server.long_work import Interrupted, ShortWrites, stop_if_asked
from rpgtools.text import fold

PAGES_AT_ONCE, TEXT_AT_ONCE = 10, 50_000  # in one transaction
OTHER_NAMES = 8


@dataclass
class Summary:
    added: int = 0
    pictures: int = 0
    already: int = 0
    refused: list[tuple[str, str]] = field(default_factory=list)  # a file and the cause
    remarks: list[tuple[str, str]] = field(default_factory=list)  # on files that were imported
    unused: list[str] = field(default_factory=list)  # attachments that no note shows


@dataclass
class Arrival:
    path: str
    note: Note
    embeds: list[Embed]
    pictures: list[tuple[Embed, Picture]] = field(default_factory=list)


class Import:
    def __init__(
        self, seat: Seat, sent: Unpacked, tell: progress.Report = progress.silently
    ) -> None:
        self.seat, self.sent, self.tell, self.report = seat, sent, tell, Summary()
        self.compared: set[int] = set()  # pages read by `_compare`, or just made
        # The digests of pages that are there already. Each excuses one file, as two may be alike.
        self.unmatched: Counter[bytes] = Counter()
        self.titles: set[str] = set()
        self.used: set[str] = set()  # attachments
        self.done, self.decoded = 0, 0  # files; pictures

    def run(self) -> Summary:
        writes = ShortWrites()
        for batch in self._batches():
            self._compare(batch)  # most of the reading, before the lock is taken
            for arrival in batch:
                if not self.unmatched[_digest(arrival.note)]:
                    self._decode_pictures(arrival)
            with writes.next(), acting_as(self.seat) as act:
                self._compare(batch)
                for arrival in batch:
                    self._add(act, arrival)
        self.report.unused = [path for path in self.sent.attachments if path not in self.used]
        return self.report

    def _batches(self) -> Iterator[list[Arrival]]:
        named = Counter(fold(notes.name_of(file.path)) for file in self.sent.files)
        twins, for_gm = {name for name, files in named.items() if files > 1}, self.seat.is_gm
        batch: list[Arrival] = []
        size = 0
        for file in self.sent.files:
            self._tell_progress()
            self.done += 1
            try:
                note = notes.read(file.path, file.read(), for_gm=for_gm, twins=twins)
            except Refusal as refusal:
                self.report.refused.append((file.path, str(refusal)))
                continue
            embeds = Placing(note, partial(self.sent.find, file.path), for_gm=for_gm).run()
            self.used |= {embed.path for embed in embeds}
            batch.append(Arrival(file.path, note, embeds))
            size += len(note.text) + len(note.gm_text)
            if embeds or len(batch) >= PAGES_AT_ONCE or size >= TEXT_AT_ONCE:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _tell_progress(self) -> None:
        stop_if_asked()
        self.tell("Importing pages and pictures", self.done / len(self.sent.files))

    def _compare(self, batch: list[Arrival]) -> None:
        """Take note of the pages with these titles. Only the seat's own view of them counts."""
        visible = Page.objects.visible_to(self.seat)
        alike = visible.filter(title__in=[arrival.note.title for arrival in batch])
        for pk in set(alike.values_list("pk", flat=True)) - self.compared:
            self.compared.add(pk)
            for page in visible.filter(pk=pk):
                self.unmatched[_digest(note_of(page, self.seat))] += 1
                self.titles.add(page.title)

    def _decode_pictures(self, arrival: Arrival) -> None:
        for embed in arrival.embeds:
            self._tell_progress()
            try:
                store.check_room(self.seat.campaign, limits.THUMBNAIL)
                self.decoded += 1
                if self.decoded > limits.PICTURES:
                    raise Refusal(f"One import takes {limits.PICTURES:,} pictures at most.")
                picture = preparing.prepare(self.sent.picture(embed.path))
            except Interrupted:
                raise
            except Refusal as refusal:
                _leave_out(arrival, embed, refusal)
            else:
                arrival.pictures.append((embed, picture))

    def _add(self, act: Act, arrival: Arrival) -> None:
        path, note = arrival.path, arrival.note
        if self.unmatched[digest := _digest(note)]:
            self.unmatched[digest] -= 1
            self.report.already += 1
            return
        try:
            page = services.create(act, note.title, note.text, gm_text=note.gm_text, tags=note.tags)
        except Refusal as refusal:
            self.report.refused.append((path, str(refusal)))
            return
        for embed, picture in arrival.pictures:
            try:
                services.add_picture(
                    act, page, picture, embed.caption, gm_only=embed.gm_only, number=embed.number
                )
                self.report.pictures += 1
            except store.NoRoom as refusal:
                _leave_out(arrival, embed, refusal)
        for name in note.other_names[:OTHER_NAMES]:
            names.remember(page.campaign_id, page.uid, name, page.title, page.seen_by)
        if page.title in self.titles:
            note.remarks.append(
                "Another page has its title. Both are kept; links lead to the older."
            )
        self.compared.add(page.pk)
        self.titles.add(page.title)
        self.report.added += 1
        self.report.remarks += ((path, remark) for remark in note.remarks)


def _leave_out(arrival: Arrival, embed: Embed, cause: Refusal) -> None:
    arrival.note.remarks.append(
        f"Its picture {posixpath.basename(embed.path)} was left out. {cause}"
    )


def _digest(note: Note) -> bytes:
    texts = (notes.tidy(places.rewritten(text, str.lower)) for text in (note.text, note.gm_text))
    parts = (note.title, tags_in(note.tags), *texts)
    return sha256(repr(parts).encode()).digest()
