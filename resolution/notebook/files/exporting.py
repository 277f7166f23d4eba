"""What one seat may read of the notebook, as a zip of Markdown files and pictures."""

import io
import re
import zipfile
from collections.abc import Generator, Iterator
from itertools import count

from resolution.notebook import pictures, places
from resolution.notebook.files import embeds, notes
from resolution.notebook.files.notes import Note
from resolution.notebook.models import Page, PagePicture
from resolution.notebook.names import directory_for
from rpgtools.campaigns.models import Picture, Seat
from rpgtools.prose import links
from rpgtools.text import by_name, fold, without_isolates
from rpgtools.web.downloads import UNFIT

AT_ONCE = 20  # pages in memory
FASTEST = 1  # of zlib's levels
STEM = 60  # characters, which may take four of a name's 255 bytes each
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)  # no file, on Windows


def note_of(page: Page, seat: Seat) -> Note:
    """Someone who only reads a page gets its links as they are drawn, and not as typed."""

    def as_drawn(link: links.Link) -> str:
        if link.embeds and places.NAME.fullmatch(link.words):
            return f"![[{link.words}]]"
        target = directory_for(seat).target_of(link.key)
        if target is None:
            return link.words
        name = links.writable(target.name)
        return f"[[{link.words}]]" if fold(name) == fold(link.words) else f"[[{name}|{link.words}]]"

    text = page.text if page.writable_by(seat) else links.rewritten(page.text, as_drawn)
    return Note(page.title, page.tags, text, page.gm_text if seat.is_gm else "")


def zipped(seat: Seat) -> Generator[bytes, None, None]:
    sink, taken = _Sink(), set[str]()
    pictured = set(seat.campaign.pages.exclude(pictures=None).values_list("pk", flat=True))
    with zipfile.ZipFile(sink, "w") as archive:
        for page in _pages(seat):
            name, note, within = _file_name(page.title, taken), note_of(page, seat), []
            for row, data in _pictures(page, seat) if page.pk in pictured else ():
                called = places.name_of(row.number, gm_only=row.gm_only)
                path = f"pictures/{name.removesuffix('.md')}/{called}.webp"
                within.append(embeds.Embed(path, row.caption, row.number, row.gm_only))
                archive.writestr(_entry(path), data)
                yield sink.drain()
            embeds.refer(note, within)
            archive.writestr(_entry(name), notes.write(note), zipfile.ZIP_DEFLATED, FASTEST)
            yield sink.drain()
    yield sink.drain()


def _entry(path: str) -> zipfile.ZipInfo:
    entry = zipfile.ZipInfo(path)  # undated
    entry.external_attr = 0o644 << 16
    return entry


def _pictures(page: Page, seat: Seat) -> Iterator[tuple[PagePicture, bytes]]:
    """One in memory at a time. One that is removed meanwhile is passed over."""
    for row in pictures.visible_on(page, seat):
        for data in Picture.objects.filter(pk=row.picture_id).values_list("data", flat=True):
            yield row, bytes(data)


def _pages(seat: Seat) -> Iterator[Page]:
    """By title, and the older of two first, which is the one that links lead to."""
    visible = Page.objects.visible_to(seat)
    order = sorted((by_name(title)[0], pk) for pk, title in visible.values_list("pk", "title"))
    for start in range(0, len(order), AT_ONCE):
        pks = [pk for _, pk in order[start : start + AT_ONCE]]
        pages = visible.in_bulk(pks)
        yield from (pages[pk] for pk in pks if pk in pages)


def _file_name(title: str, taken: set[str]) -> str:
    stem = " ".join(UNFIT.sub(" ", without_isolates(title)).split())[:STEM].strip(". ") or "Page"
    stem = "_" * bool(DEVICE.match(stem)) + stem
    names = (stem + f" ({number})" * (number > 1) + ".md" for number in count(1))
    name = next(each for each in names if each.casefold() not in taken)
    taken.add(name.casefold())
    return name


class _Sink(io.BytesIO):
    """It can't seek, so a zip is written straight through it."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written
