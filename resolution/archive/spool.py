"""Rows kept on disk, so that memory does not grow with a campaign."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

BATCH = 500
IN_MEMORY = 100_000  # bytes; most tables never touch the disk


class Spool:
    def __init__(self, rows: Iterable[Any] = ()) -> None:
        self.file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        self.starts: list[int] = []
        self.count = 0
        for batch in batched(rows):
            self.starts.append(self.file.tell())
            pickle.dump(batch, self.file)
            self.count += len(batch)

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Any]:
        for batch in self.batches():
            yield from batch

    def batches(self) -> Iterator[list[Any]]:
        for start in self.starts:
            self.file.seek(start)
            yield pickle.load(self.file)  # only what was pickled above, never an archive's bytes


def batched(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH)):
        yield batch
