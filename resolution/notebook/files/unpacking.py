"""The files of one upload, whether they came loose or in zips. Sizes are checked first."""

import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from resolution.notebook.files.notes import SUFFIXES
from rpgtools import limits
from rpgtools.refusal import Refusal
from rpgtools.web.jsonfile import MB, size_in_words

ZIPS = (".zip", ".textpack", ".bear2bk")
ENTRY = b"PK\1\2"  # begins each line of a zip's table of contents
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    OSError,
    RuntimeError,
    OverflowError,
)


@dataclass(frozen=True)
class File:
    path: str
    size: int
    read: Callable[[], bytes]  # may refuse, with the cause


@dataclass
class Unpacked:
    files: list[File] = field(default_factory=list)
    attachments: list[str] = field(default_factory=list)  # whatever else the zips held


def unpack(uploads: Iterable[tuple[str, IO[bytes]]]) -> Unpacked:
    found, entries = Unpacked(), 0
    for name, upload in uploads:
        size = upload.seek(0, 2)
        upload.seek(0)
        if not name.lower().endswith(ZIPS):
            found.files.append(File(name, size, partial(_loose, upload, size)))
            continue
        # Counted before it is opened, since the table is read into memory whole.
        entries += sum(piece.count(ENTRY) for piece in iter(partial(upload.read, MB), b""))
        if entries > limits.NOTEBOOK_FILES:
            raise Refusal(f"One import takes {limits.NOTEBOOK_FILES:,} zipped files at most.")
        try:
            _add_zip(zipfile.ZipFile(upload), found)
        except DAMAGE:
            found.files.append(_refused(name, "It is no zip file, or it is damaged or cut short."))
        except Refusal as refusal:
            found.files.append(_refused(name, str(refusal)))
    if sum(min(file.size, limits.NOTE_FILE) for file in found.files) > limits.NOTEBOOK_UNPACKED:
        most = size_in_words(limits.NOTEBOOK_UNPACKED)
        raise Refusal(f"One import takes {most} of text at most. Send it in parts.")
    return found


def _add_zip(archive: zipfile.ZipFile, found: Unpacked) -> None:
    before = len(found.files)
    for entry in archive.infolist():
        path = _path_of(entry)
        if path.endswith("/") or _is_the_apps_own(path):
            continue
        if path.lower().endswith(SUFFIXES):
            found.files.append(File(path, entry.file_size, partial(_member, archive, entry)))
        elif path.lower().endswith(ZIPS):
            found.files.append(_refused(path, "It is a zip within a zip. Unpack the outer one."))
        else:
            found.attachments.append(path)
    if len(found.files) == before:
        raise Refusal("It has no Markdown files in it.")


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


def _loose(upload: IO[bytes], size: int) -> bytes:
    _check_size(size)
    return upload.read()


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    _check_size(entry.file_size)
    if entry.flag_bits & 1:
        raise Refusal("It is locked with a password. Zip it again without one.")
    # The other methods unpack all at once, whatever size the zip declares.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("It is compressed in an unusual way. Zip it again with the usual settings.")
    try:
        with archive.open(entry) as file:
            return file.read(limits.NOTE_FILE + 1)
    except DAMAGE:
        raise Refusal("It is damaged within its zip.") from None


def _check_size(size: int) -> None:
    if size > limits.NOTE_FILE:
        raise Refusal(
            f"It is larger than {size_in_words(limits.NOTE_FILE)}, and a page holds "
            f"{limits.PAGE:,} characters of text. If it is a note, split it."
        )
