"""The files of one upload, whether they came loose or in zips. Sizes are checked first."""

import io
import posixpath
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from resolution.notebook.files import embeds
from resolution.notebook.files.notes import SUFFIXES
from rpgtools import limits
from rpgtools.campaigns.pictures.preparing import FAULTS
from rpgtools.refusal import Refusal
from rpgtools.text import normalized
from rpgtools.web.jsonfile import MB, size_in_words

ZIPS = (".zip", ".textpack", ".bear2bk")
ENTRY = b"PK\1\2"  # begins each line of a zip's table of contents
MOST_INNER = 50  # zips within zips, each of which holds a temporary file open
MOST_ALIKE = 50  # files of one name that are tried for a path that is not exact
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    OSError,
    RuntimeError,
    OverflowError,
)


class TooMuch(Refusal):
    """Of the upload as a whole."""


@dataclass(frozen=True)
class File:
    path: str
    size: int
    read: Callable[[], bytes]  # may refuse, with the cause


class Unpacked:
    """It keeps inner zips in temporary files, until `held` is closed."""

    def __init__(self, uploads: Iterable[tuple[str, IO[bytes]]], held: ExitStack) -> None:
        self.files: list[File] = []  # the notes, and what is refused
        self.attachments: dict[str, File] = {}  # pictures and whatever else the zips held, by path
        self._held, self._entries, self._inner, self._size = held, 0, 0, 0
        for name, upload in uploads:
            size = upload.seek(0, 2)
            if name.lower().endswith(ZIPS):
                self._add_zip(name, upload)
            elif name.lower().endswith(embeds.SUFFIXES):
                self.attachments[name] = File(name, size, partial(_loose, upload, _check_picture))
            else:
                self.files.append(File(name, size, partial(_loose, upload, _check_note)))
        self._count(sum(min(file.size, limits.NOTE_FILE) for file in self.files))
        # Of two with one name, links lead to the first, as they do in Obsidian.
        self.files.sort(key=lambda file: file.path.count("/"))
        self._by_name: dict[str, list[str]] = {}
        for path in sorted(self.attachments, key=lambda path: path.count("/")):
            self._by_name.setdefault(_plain(posixpath.basename(path)), []).append(path)
        self._by_path = {_plain(path): path for path in self.attachments}

    def find(self, note: str, wanted: str) -> str:
        """The attachment that a note means: beside it, by the end of its path, or loose."""
        wanted = wanted.replace("\\", "/")
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(note), wanted))
        if path := self._by_path.get(_plain(beside)):
            return path
        ending = "/" + _plain(posixpath.normpath(f"/{wanted}")).lstrip("/")
        alike = self._by_name.get(posixpath.basename(ending), [])[:MOST_ALIKE]
        return next((p for p in alike if "/" not in p or _plain(f"/{p}").endswith(ending)), "")

    def picture(self, path: str) -> IO[bytes]:
        self._count(min(self.attachments[path].size, limits.PICTURE_FILE))
        return io.BytesIO(self.attachments[path].read())

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > limits.NOTEBOOK_UNPACKED:
            most = size_in_words(limits.NOTEBOOK_UNPACKED)
            raise TooMuch(f"One import takes {most} at most, once unpacked. Send it in parts.")

    def _add_zip(self, name: str, file: IO[bytes], *, inner: bool = False) -> None:
        file.seek(0)
        # Counted before it is opened, since the table is read into memory whole.
        self._entries += sum(piece.count(ENTRY) for piece in iter(partial(file.read, MB), b""))
        if self._entries > limits.NOTEBOOK_FILES:
            raise TooMuch(f"One import takes {limits.NOTEBOOK_FILES:,} zipped files at most.")
        try:
            archive = zipfile.ZipFile(file)
        except DAMAGE:
            self.files.append(_refused(name, "It is no zip file, or it is damaged or cut short."))
            return
        before = len(self.files), len(self.attachments)
        for entry in archive.infolist():
            self._add_entry(archive, entry, inner=inner)
        if (len(self.files), len(self.attachments)) == before:
            self.files.append(_refused(name, "It has no Markdown files in it."))

    def _add_entry(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, *, inner: bool) -> None:
        path, size = _path_of(entry), entry.file_size
        if path.endswith("/") or _is_the_apps_own(path):
            return
        if path.lower().endswith(SUFFIXES):
            self.files.append(File(path, size, partial(_member, archive, entry, _check_note)))
        elif not path.lower().endswith(ZIPS):
            self.attachments[path] = File(
                path, size, partial(_member, archive, entry, _check_picture)
            )
        elif inner or self._inner >= MOST_INNER:
            self.files.append(_refused(path, "It is a zip within a zip. Unpack the outer one."))
        else:  # Notion's export comes in parts, each a zip
            self._count(size)
            self._inner += 1
            copy = self._held.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            try:
                with _opened(archive, entry) as member:
                    shutil.copyfileobj(member, copy)
            except Refusal as refusal:
                self.files.append(_refused(path, str(refusal)))
            else:
                self._add_zip(path, copy, inner=True)


def _plain(path: str) -> str:
    """macOS takes a name's accents apart, and most systems ignore its letter case."""
    return normalized(path).casefold()


def _path_of(entry: zipfile.ZipInfo) -> str:
    path = entry.filename
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            path = path.encode("cp437").decode()
    return path.replace("\\", "/")[-1_000:]


def _is_the_apps_own(path: str) -> bool:
    """Settings, wastebaskets and backups."""
    hidden = (part[0] == "." and part[1] != "." for part in PurePosixPath(path).parts)
    folders = ("/__MACOSX/", "/logseq/bak/", "/logseq/version-files/", ".textbundle/info.json")
    return any(hidden) or any(folder in f"/{path}" for folder in folders)


def _refused(path: str, cause: str) -> File:
    def refuse() -> bytes:
        raise Refusal(cause)

    return File(path, 0, refuse)


def _loose(upload: IO[bytes], check: Callable[[int], None]) -> bytes:
    check(upload.seek(0, 2))
    upload.seek(0)
    return upload.read()


def _member(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, check: Callable[[int], None]
) -> bytes:
    check(entry.file_size)
    with _opened(archive, entry) as file:
        return file.read(entry.file_size + 1)


@contextmanager
def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    if entry.flag_bits & 1:
        raise Refusal("It is locked with a password. Zip it again without one.")
    # The other methods unpack all at once, whatever size the zip declares.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("It is compressed in an unusual way. Zip it again with the usual settings.")
    try:
        with archive.open(entry) as file:
            yield file
    except DAMAGE:
        raise Refusal("It is damaged within its zip.") from None


def _check_picture(size: int) -> None:
    if size > limits.PICTURE_FILE:
        raise Refusal(FAULTS["size"])


def _check_note(size: int) -> None:
    if size > limits.NOTE_FILE:
        raise Refusal(
            f"It is larger than {size_in_words(limits.NOTE_FILE)}, and a page holds "
            f"{limits.PAGE:,} characters of text. If it is a note, split it."
        )
