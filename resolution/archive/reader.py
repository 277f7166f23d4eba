"""Reads an archive of any version into tables of this one. It needs no database."""

import sys
from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from characters.files import sheet_file
from characters.files.lenient import Whole, word
from resolution.archive import upgrades
from resolution.archive.progress import Report, silently
from resolution.archive.spool import Spool
from resolution.archive.upgrades import Tables
from rpgtools.refusal import Refusal
from rpgtools.web import jsonfile

SIZE = 1_000 * jsonfile.MB
ROWS = 5_000_000
TABLES = 200
KEYS = ("format", "version", "tables")


class Archive(NamedTuple):
    version: int  # as it was written
    tables: Tables  # upgraded. The rows are objects, and nothing more is known of them


def read(file: IO[bytes], report: Report = silently) -> Archive:
    reader = jsonfile.Reader(file, SIZE, lambda share: report("Reading", share))
    found = _top_level(reader)
    _check_format(found.get("format"))
    version = _version(found.get("version"))
    for key in found.keys() - KEYS:
        raise Refusal(f"{key:.60}: an archive has no such key; check its spelling.")
    tables: Tables = found.get("tables", {})
    try:
        upgrades.upgrade(tables, version)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        lacking = f" A row has no “{error.args[0]!s:.60}”." if isinstance(error, KeyError) else ""
        raise Refusal(f"tables: these are not those of version {version}.{lacking}") from error
    return Archive(version, tables)


def is_archive(file: IO[bytes]) -> bool:
    """Whether it calls itself one, of any version. As we write them, the first line tells."""
    try:
        reader = jsonfile.Reader(file, sys.maxsize)
        for key in map(word, reader.keys()):
            if key == "format":
                return bool(_check_format(reader.value()))
            if key == "tables":
                _tables(reader)
            else:
                reader.value()
    except Refusal:
        pass
    return False


def table(tables: Tables, name: str) -> Spool:
    if name not in tables:
        raise Refusal(f"tables: “{name}” is missing.")
    return tables[name]


def _top_level(reader: jsonfile.Reader) -> dict[str, Any]:
    if reader.peek() != "{":
        if reader.peek() != "[":
            reader.value()
        raise Refusal("This is not a campaign archive, which is one JSON object, in { }.")
    found: dict[str, Any] = {}
    for spelt in reader.keys():  # noqa: SIM118
        key = word(spelt)
        if key in found:
            reader.refuse(f"“{key:.60}” is given twice; keep one")
        if len(found) > TABLES:
            break
        # The first two are checked as they come, so the wrong file is refused before it is read.
        if key == "format":
            found[key] = _check_format(reader.value())
        elif key == "version":
            found[key] = reader.value()
            if "format" in found:
                _version(found[key])
        elif key == "tables":
            found[key] = _tables(reader)
        else:
            found[key] = None
            reader.value()
    else:
        reader.end()
    return found


def _check_format(named: object) -> str:
    if isinstance(named, str) and word(named) == sheet_file.ARCHIVE_FORMAT:
        return named
    if isinstance(named, str) and word(named) == sheet_file.FORMAT:
        raise Refusal(
            "This is one character’s sheet, not a campaign archive. Upload it where a new "
            "character is made."
        )
    found = "it has no format" if named is None else f"its format is “{named!s:.60}”"
    raise Refusal(
        f"This is not a campaign archive: {found}, "
        f"and an archive’s is “{sheet_file.ARCHIVE_FORMAT}”."
    )


def _version(given: object) -> int:
    try:
        version: int = TypeAdapter(Whole).validate_python(given)
    except ValidationError:
        version = 0
    if version < 1:
        raise Refusal("version: a whole number from 1 is needed.")
    if version > upgrades.current_version():
        raise Refusal(
            f"version: this archive is version {version}, and this rpgtools reads up to version "
            f"{upgrades.current_version()}. Update rpgtools to open it."
        )
    return version


def _tables(reader: jsonfile.Reader) -> Tables:
    tables: Tables = {}
    for name in reader.keys():  # noqa: SIM118
        if len(tables) == TABLES:
            reader.refuse(f"an archive has {TABLES} tables at most")
        tables[name] = Spool(_rows(reader, ROWS - sum(map(len, tables.values()))))
    return tables


def _rows(reader: jsonfile.Reader, room: int) -> Iterator[dict[str, Any]]:
    for number, row in enumerate(reader.items(), 1):
        if not isinstance(row, dict) or "id" not in row:
            reader.refuse("the row that ends here must be an object in { }, with an “id”")
        if number > room:
            reader.refuse(f"an archive has {ROWS:,} rows at most")
        yield row
