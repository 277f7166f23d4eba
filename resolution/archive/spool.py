"""Rows kept on disk, so that memory grows neither with a campaign nor with the size of its rows."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from typing import Any

BATCH = 500  # rows
BATCH_BYTES = 400_000
IN_MEMORY = 100_000  # bytes; most tables never touch the disk


class Spool:
    def __init__(self, rows: Iterable[Any] = ()) -> None:
        self.file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        self.starts: list[int] = []
        self.count = 0
        for batch in batched(map(pickle.dumps, rows)):
            self.starts.append(self.file.tell())
            pickle.dump(batch, self.file)
            self.count += len(batch)
        self.size = self.file.tell()  # in bytes

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Any]:
        for batch in self.batches():
            yield from batch

    def batches(self) -> Iterator[list[Any]]:
        for start in self.starts:
            self.file.seek(start)
            # Only what was pickled above is loaded, never an archive's own bytes.
            yield list(map(pickle.loads, pickle.load(self.file)))


def batched(rows: Iterable[bytes]) -> Iterator[list[bytes]]:
    """Each batch ends with the row that fills it, by count or by size."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += len(row)
        if len(batch) == BATCH or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
