"""Sheets and house lists, kept in memory so that a page need not read every row of a cast again.

Each value is built from the rows under one `HasRevision` row, and is kept with that row's random
revision. It is used only for a row that carries the same revision. Since the revision changes in
the same transaction as the rows do, and is never drawn twice, there is nothing to invalidate:
another worker's write, a rollback and a restored backup each leave the right revision in the
database. The one rule is to write those rows inside `rewriting`.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import models

from rpgtools.campaigns.models import new_uid

MOST_KEPT = 5000  # values in each process; the one unused for longest goes first


class HasRevision(models.Model):
    revision = models.CharField(max_length=16, default=new_uid)

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if options.get("update_fields") is None:
            self.revision = new_uid()  # or an outdated copy would put its old revision back
        super().save(**options)


Value = TypeVar("Value")

_kept: OrderedDict[tuple[type, int], tuple[str, Any]] = OrderedDict()
_lock = threading.Lock()


def values_of(
    rows: Sequence[HasRevision], read: Callable[[list[int]], Mapping[int, Value]]
) -> list[Value]:
    """The value for each of these rows of one model, never older than the row itself.

    `read` gets the ids of all that are missing at once. Threads share what it returns, so that
    must be immutable.
    """
    found: dict[int, Value] = {}
    with _lock:
        for row in rows:
            key = (type(row), row.pk)
            if (kept := _kept.get(key)) and kept[0] == row.revision:
                _kept.move_to_end(key)
                found[row.pk] = kept[1]
    if missing := [row for row in rows if row.pk not in found]:
        found |= read([row.pk for row in missing])
        _keep(missing, found)
    return [found[row.pk] for row in rows]


@contextmanager
def rewriting(*rows: HasRevision) -> Iterator[None]:
    """Wrap any write to what these rows' values are built from, within the action's transaction.

    They are of one model. Read the new values after the block.
    """
    stored = type(rows[0])._base_manager.filter(pk__in=[row.pk for row in rows])
    # Whatever is read while the writing is half done gets a revision that is never committed.
    stored.update(revision=new_uid())
    yield
    stored.update(revision=(revision := new_uid()))
    for row in rows:
        row.revision = revision


def clear() -> None:
    """As after a restart."""
    with _lock:
        _kept.clear()


def _keep(rows: Sequence[HasRevision], values: Mapping[int, object]) -> None:
    """A value is kept only if its row had the same revision before and after it was read."""
    model = type(rows[0])
    stored = model._base_manager.filter(pk__in=[row.pk for row in rows])
    current = dict(stored.values_list("pk", "revision"))
    with _lock:
        for row in rows:
            if current.get(row.pk) == row.revision:
                _kept[model, row.pk] = (row.revision, values[row.pk])
                _kept.move_to_end((model, row.pk))
        while len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)
