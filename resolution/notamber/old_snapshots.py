"""Reads the form data that release 0.1.0 kept with a contest."""

from resolution.contests.snapshots import FormData, first
from resolution.notamber.rules import DEFAULT_DIFFICULTY


def terms(data: FormData) -> object:
    chosen = first(data, "difficulty")
    number = first(data, "number") if chosen == "other" else chosen
    return {
        "apart": first(data, "against") == "apart",
        "difficulty": None if chosen == "sure" else number or DEFAULT_DIFFICULTY,
        "easings": _lines(data, "lower", "Tools, time or help"),
        "call_twist": bool(data.get("call")),
    }


def choices(data: FormData) -> object:
    return {
        **{name: data.get(name, ()) for name in ("stats", "descriptors", "powers")},
        "applying": first(data, "applying") or None,
        "adjustments": _lines(data, "adjust", "Circumstances"),
    }


def _lines(data: FormData, name: str, unlabelled: str) -> list[dict[str, str]]:
    return [
        {"label": first(data, f"{name}_{n}_why").strip() or unlabelled, "value": amount}
        for n in (1, 2, 3)
        if (amount := first(data, f"{name}_{n}")) not in ("", "0")
    ]
