"""Makes private pages of Markdown files, a few to a transaction.

A page that is there already is passed over, so an import that was cut off can be sent again.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256

from resolution.notebook import names, services
from resolution.notebook.files import notes
from resolution.notebook.files.exporting import note_of
from resolution.notebook.files.notes import Note
from resolution.notebook.files.unpacking import File
from resolution.notebook.models import Page
from resolution.notebook.visibility import tags_in
from rpgtools.campaigns.acts import Act, acting_as
from rpgtools.campaigns.models import Seat
from rpgtools.refusal import Refusal
from rpgtools.server.long_work import ShortWrites, stop_if_asked

PAGES_AT_ONCE, TEXT_AT_ONCE = 10, 50_000  # in one transaction
OTHER_NAMES = 5


@dataclass
class Report:
    added: int = 0
    already: int = 0
    refused: list[tuple[str, str]] = field(default_factory=list)  # a file and the cause
    remarks: list[tuple[str, str]] = field(default_factory=list)  # on files that were imported


class Import:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.report = seat, Report()
        self.met: set[int] = set()  # pages that have been compared with, or made
        self.unmatched: Counter[bytes] = Counter()  # each stands for one file, as two may be alike
        self.titles: set[str] = set()

    def run(self, files: Iterable[File]) -> Report:
        writes = ShortWrites()
        for batch in self._batches(files):
            self._meet(batch)  # most of the reading, before the lock is taken
            with writes.next(), acting_as(self.seat) as act:
                self._meet(batch)
                for path, note in batch:
                    self._add(act, path, note)
        return self.report

    def _batches(self, files: Iterable[File]) -> Iterator[list[tuple[str, Note]]]:
        batch: list[tuple[str, Note]] = []
        size = 0
        for file in files:
            stop_if_asked()
            try:
                note = notes.read(file.path, file.read())
            except Refusal as refusal:
                self.report.refused.append((file.path, str(refusal)))
                continue
            if note.gm_text and not self.seat.is_gm:
                note.text, note.gm_text = notes.tidy(f"{note.text}\n\n{note.gm_text}"), ""
                note.remarks.append("Only a GM has GM-only sections, so that is part of its text.")
            batch.append((file.path, note))
            size += len(note.text) + len(note.gm_text)
            if len(batch) >= PAGES_AT_ONCE or size >= TEXT_AT_ONCE:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _meet(self, batch: list[tuple[str, Note]]) -> None:
        """Take note of the pages with these titles. Only the seat's own view of them counts."""
        visible = Page.objects.visible_to(self.seat)
        alike = visible.filter(title__in=[note.title for _, note in batch])
        for pk in set(alike.values_list("pk", flat=True)) - self.met:
            self.met.add(pk)
            for page in visible.filter(pk=pk):
                self.unmatched[_digest(note_of(page, self.seat))] += 1
                self.titles.add(page.title)

    def _add(self, act: Act, path: str, note: Note) -> None:
        if self.unmatched[digest := _digest(note)]:
            self.unmatched[digest] -= 1
            self.report.already += 1
            return
        try:
            page = services.create(act, note.title, note.text, gm_text=note.gm_text, tags=note.tags)
        except Refusal as refusal:
            self.report.refused.append((path, str(refusal)))
            return
        for name in note.other_names[:OTHER_NAMES]:
            names.remember(page.campaign_id, page.uid, name, page.title, page.seen_by)
        if page.title in self.titles:
            note.remarks.append(
                "Another page has its title. Both are kept; links lead to the older."
            )
        self.met.add(page.pk)
        self.titles.add(page.title)
        self.report.added += 1
        self.report.remarks += ((path, remark) for remark in note.remarks)


def _digest(note: Note) -> bytes:
    parts = (note.title, tags_in(note.tags), notes.tidy(note.text), notes.tidy(note.gm_text))
    return sha256(repr(parts).encode()).digest()
