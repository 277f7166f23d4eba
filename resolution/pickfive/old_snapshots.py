"""Reads the form data that release 0.1.0 kept with a contest."""

from collections.abc import Iterable

from characters.pickfive.rules import Pick, holding, pick_named
from resolution.contests.snapshots import FormData, first


def terms(data: FormData) -> object:
    ground = _picks([*data.get("ground", ()), *data.get("also", ())])
    return {"ground": ground, "result": first(data, "result") or None}


def choices(data: FormData) -> object:
    return {"ground": _picks(data.get("ground", ()))}


def _picks(values: Iterable[str]) -> list[Pick]:
    return [
        pick_named(value) or holding(value.removeprefix("Holding: "))
        for value in dict.fromkeys(values)
        if value
    ]
