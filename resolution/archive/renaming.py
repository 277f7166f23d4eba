"""Swaps uids for stand-ins on the way out of a site, and stand-ins for new uids on the way in."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from resolution.archive.tables import Column, is_snapshot, is_uid

# In a snapshot, a uid may be part of a longer text, as in "<uid>-bonus".
UID_SHAPED = re.compile(r"(?<![a-z0-9])[a-z0-9]{16}")


class Renaming:
    """Gives each uid one new name. `learn` them all first, since a snapshot may hold any."""

    def __init__(self, make: Callable[[int], str]) -> None:
        self.make = make
        self.names: dict[str, str] = {}

    def learn(self, uids: Iterable[str]) -> None:
        for uid in uids:
            self._uid(uid)

    def for_column(self, field: Column) -> Callable[[Any], Any] | None:
        if is_uid(field):
            return (lambda uid: uid and self._uid(uid)) if field.blank else self._uid
        return self._within if is_snapshot(field) else None

    def _uid(self, uid: str) -> str:
        if uid not in self.names:
            self.names[uid] = self.make(len(self.names) + 1)
        return self.names[uid]

    def _within(self, value: Any) -> Any:
        if isinstance(value, str):
            return UID_SHAPED.sub(self._known, value) if len(value) >= 16 else value
        if isinstance(value, dict):
            return {self._within(key): self._within(inner) for key, inner in value.items()}
        return [self._within(inner) for inner in value] if isinstance(value, list) else value

    def _known(self, found: re.Match[str]) -> str:
        return self.names.get(found[0], found[0])
