"""Reads JSON files as people save them, in bounded memory, and says where a broken one breaks."""

import codecs
import json
import math
import os
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, Any, NoReturn

from rpgtools.refusal import Refusal
from rpgtools.text import UNSTORABLE
from rpgtools.web.loose_json import tightened

MB = 1_000_000
DEPTH = 32  # lists and objects within one value
PIECE = MB  # characters in one value that is read whole
ITEMS = 50_000  # in such a value, at any depth: “{},” takes 3 characters and about 70 bytes
KEY = 200  # characters in a key of an object that is walked

OTHER_KINDS = {
    b"PK\3\4": "a zip file or an office document",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database, such as a backup of a whole site",
    b"{\\rtf": "rich text",
    b"<": "a web page or XML",
}
SPACE = re.compile(r"[ \t\r\n]*")
TOKEN = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*:)?|[\[\]{}]|[-\w.+]+')
SUSPECT_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
UNFINISHED = re.compile(r"[-+.\w\\]{0,12}\s*\Z")

CAUSES = {
    "Expecting value": "a value is needed here, such as text in double quotes or a number",
    "Expecting property name": "a key in double quotes is needed here",
    "Expecting ','": "a comma or a closing bracket is needed before this",
    "Expecting ':'": "a colon is needed after the key",
    "Invalid control": "text can't hold a line break or a tab (write \\n or \\t); "
    "a closing quote may be missing",
    "Invalid \\": "a backslash in text is written twice, as \\\\",
}


class TooLarge(Refusal):
    status = 413


def load(file: IO[bytes], limit: int) -> Any:
    """A small file, which may have been edited by hand or passed through a chat window."""
    assert limit <= PIECE, "The reader must have all of it in view."
    reader = Reader(file, limit)
    reader.text = tightened(reader.text)
    value = reader.value()
    reader.end()
    return value


def size_in_words(size: int) -> str:
    return f"{size / MB:,.1f}".removesuffix(".0") + " MB"


class Reader:
    """Take one `value` whole, or walk a large object's `keys` and a long list's `items`."""

    def __init__(
        self, file: IO[bytes], limit: int, progress: Callable[[float], None] = lambda share: None
    ) -> None:
        self.file, self.limit, self.progress = file, limit, progress
        self.size = self.taken = 0  # in bytes; a pipe's size is not known beforehand
        if file.seekable():
            self.size = file.seek(0, os.SEEK_END)
            file.seek(0)
        self._check_size(self.size)
        self.text, self.at, self.finished = "", 0, False
        self.line, self.column = 1, 1  # where `text` starts
        self.decoder: codecs.IncrementalDecoder | None = None
        self.parser = json.JSONDecoder(
            object_pairs_hook=_object, parse_float=_number, parse_constant=_number
        )
        if not self.peek():
            raise Refusal("The file is empty.")

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end of the file."""
        while True:
            self.at = SPACE.match(self.text, self.at).end()  # type: ignore[union-attr]
            # With a whole piece in view, a value that runs off the end is known to be too long.
            if self.finished or len(self.text) - self.at > PIECE:
                return self.text[self.at : self.at + 1]
            self._read_more()

    def value(self) -> Any:
        self.peek()
        text, start = self.text, self.at
        try:
            value, end = self.parser.raw_decode(text, start)
        except json.JSONDecodeError as error:
            self._broken(error.pos, error.msg)
        except (ValueError, RecursionError):
            self._inspect(start, len(text))
            self.refuse("this value can't be read")
        if end - start > PIECE:
            self._too_long()
        brackets = text.count("{", start, end) + text.count("[", start, end)
        large = brackets > DEPTH or end - start > ITEMS
        if (large and _outgrows_limits(value)) or SUSPECT_ESCAPE.search(text, start, end):
            self._inspect(start, end)
        self.at = end
        return value

    def keys(self) -> Iterator[str]:
        """The keys of the object that comes next. Read each one's value before taking another."""
        seen = set()
        for _ in self._between("{", "}", "an object in { }"):
            if self.peek() != '"':
                self._broken(self.at, "Expecting property name")
            start, key = self.at, self.value()
            if len(key) > KEY:
                self.refuse(f"a key here has {KEY} characters at most", start)
            if key in seen:
                self.refuse(f"“{key:.60}” is given twice; keep one", start)
            seen.add(key)
            if self.peek() != ":":
                self._broken(self.at, "Expecting ':'")
            self.at += 1
            yield key

    def items(self) -> Iterator[Any]:
        return (self.value() for _ in self._between("[", "]", "a list in [ ]"))

    def end(self) -> None:
        if self.peek():
            self.refuse("there is more after the closing bracket, and a file holds just one thing")

    def refuse(self, cause: str, at: int | None = None) -> NoReturn:
        line, column = self._place(self.at if at is None else at)
        raise Refusal(f"Line {line}, column {column}: {cause}.")

    def _between(self, opening: str, closing: str, what: str) -> Iterator[None]:
        if self.peek() != opening:
            self._broken(self.at, f"{what} is needed here")
        self.at += 1
        more = self.peek() != closing
        while more:
            yield
            more = self.peek() == ","
            self.at += more
        if self.peek() != closing:
            self._broken(self.at, "Expecting ','")
        self.at += 1

    def _read_more(self) -> None:
        data = self.file.read(PIECE)
        self.taken += len(data)
        self._check_size(self.taken)
        self.decoder = self.decoder or _decoder_for(data)
        self.line, self.column = self._place(self.at)
        self.text, self.at, self.finished = self.text[self.at :], 0, not data
        try:
            self.text += self.decoder.decode(data, final=self.finished)
        except UnicodeDecodeError as error:
            self.text += error.object[: error.start].decode(error.encoding, "replace")
            if self.finished:
                self._cut_short()
            cause = "this character is not UTF-8 or UTF-16; save the file again as UTF-8"
            self.refuse(cause, len(self.text))
        self.progress(self.taken / max(self.size, self.taken, 1))

    def _check_size(self, size: int) -> None:
        if size > self.limit:
            raise TooLarge(f"The file is larger than {size_in_words(self.limit)}, the limit.")

    def _place(self, at: int) -> tuple[int, int]:
        breaks = self.text.count("\n", 0, at)
        column = at - self.text.rfind("\n", 0, at) if breaks else self.column + at
        return self.line + breaks, column

    def _inspect(self, start: int, end: int) -> None:
        """Look for the faults that Python's parser lets through, or reports with no place."""
        nesting: list[set[str]] = []
        items = 0
        for token in TOKEN.finditer(self.text, start, end):
            at, (quoted, colon) = token.start(), token.groups()
            items += not colon and token[0] not in ("}", "]")
            if items > ITEMS:
                self.refuse(f"this value holds more than {ITEMS:,} items, the limit", start)
            if token[0] in ("{", "["):
                nesting.append(set())
                if len(nesting) > DEPTH:
                    self.refuse(f"lists and objects are nested more than {DEPTH} deep", at)
            elif token[0] in ("}", "]"):
                del nesting[-1:]
                if not nesting:
                    return
            elif quoted:
                text = json.loads(quoted) if "\\" in quoted else quoted[1:-1]
                if UNSTORABLE.search(text):
                    self.refuse("this text holds a character that cannot be stored", at)
                if colon and nesting:
                    if text in nesting[-1]:
                        self.refuse(f"“{text:.60}” is given twice; keep one", at)
                    nesting[-1].add(text)
            elif _unusable_number(token[0]):
                self.refuse(f"{token[0]:.20} is not a number that can be used", at)

    def _broken(self, at: int, message: str) -> NoReturn:
        rest = self.text[at : at + 20]
        at_the_end = UNFINISHED.match(self.text, at) and self.text[:at].strip()
        if message.startswith("Unterminated") or at_the_end:
            if self.finished:
                self._cut_short()
            self._too_long()
        before = self.text[max(0, at - 200) : at].rstrip()
        if (rest[:1] in "]}" and before.endswith(",")) or "trailing comma" in message:
            self.refuse("the last item has a comma after it; remove that comma", at)
        if rest.startswith(("//", "/*", "#")):
            self.refuse("JSON has no comments; remove this one", at)
        if rest.startswith(tuple("'‘’“”„")):
            self.refuse('JSON needs straight double quotes (") around keys and text', at)
        if self._place(at) == (1, 1):
            self.refuse("this is not a JSON object, which would start with {", at)
        self.refuse(next((c for m, c in CAUSES.items() if message.startswith(m)), message), at)

    def _cut_short(self) -> NoReturn:
        cause = "the file ends too soon. It was cut short, or a closing bracket or quote is missing"
        self.refuse(cause, len(self.text))

    def _too_long(self) -> NoReturn:
        self.refuse(f"this value is longer than {PIECE:,} characters, the limit")


def _decoder_for(start: bytes) -> codecs.IncrementalDecoder:
    for signature, kind in OTHER_KINDS.items():
        if start.lstrip().startswith(signature):
            raise Refusal(f"This is not a JSON file: it is {kind}.")
    return codecs.getincrementaldecoder(json.detect_encoding(start))()


def _outgrows_limits(value: Any) -> bool:
    """Much quicker than `_inspect`, which is needed only to say where."""
    level, items = [value], 1
    for _ in range(DEPTH):
        holders = (each.values() if type(each) is dict else each for each in _holders(level))
        level = list(chain.from_iterable(holders))
        items += len(level)
        if not level or items > ITEMS:
            return items > ITEMS
    return bool(_holders(level))


def _holders(values: list[Any]) -> list[Any]:
    return [each for each in values if type(each) in (dict, list)]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise ValueError
    return found


def _number(text: str) -> float:
    """Some programs write 3 as 3.0."""
    if not math.isfinite(number := float(text)):
        raise ValueError
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _unusable_number(token: str) -> bool:
    try:
        return not math.isfinite(float(token))
    except ValueError:
        return False
