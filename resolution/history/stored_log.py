"""A campaign's log, as an import or a migration reaches it: see `upgrading`."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from django.apps.registry import Apps

BATCH = 25

Row = TypeVar("Row")


@dataclass(frozen=True)
class StoredLog:
    apps: Apps
    campaign_id: int
    writing: Callable[[], AbstractContextManager[Any]] = nullcontext  # opens a short transaction

    def model(self, label: str) -> Any:
        return self.apps.get_model(label)

    def rows(self, label: str) -> Any:
        return self.model(label).objects.filter(campaign=self.campaign_id).order_by("pk")

    def write(self, rows: Iterable[Row], save: Callable[[list[Row]], object]) -> None:
        rest = iter(rows)
        while batch := list(islice(rest, BATCH)):
            with self.writing():
                save(batch)
