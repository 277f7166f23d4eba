"""What commands share: files named on the command line, and text that is safe to print."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from rpgtools.refusal import Refusal


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    """A file named on the command line."""
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise Refusal(f"The file can't be opened: {error.strerror}.") from None
    with file:
        yield file


def for_terminal(text: str) -> str:
    """Text from a file, without control codes or characters that the terminal cannot encode."""
    plain = "".join("?" if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    encoding = sys.stdout.encoding or "utf-8"
    return plain.encode(encoding, "replace").decode(encoding)
