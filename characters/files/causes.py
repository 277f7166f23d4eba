"""Pydantic's errors in the site's own words. Pure."""

from collections.abc import Mapping
from typing import Any

from rpgtools.text import counted

UNFIT = "this value can't be used here"
MOMENT = "a time is needed, with its offset, such as 2025-03-31T20:15:00+00:00"

CAUSES = {
    "missing": "this is missing",
    "extra_forbidden": "there is no such key; check its spelling",
    "string_type": "text in double quotes is needed",
    "int_parsing_size": "this number is too large",
    **dict.fromkeys(("model_type", "dict_type"), "an object in { } is needed"),
    **dict.fromkeys(("list_type", "tuple_type"), "a list in [ ] is needed"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number is needed"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "a number is needed"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false is needed"),
    **dict.fromkeys(("datetime_type", "datetime_parsing", "datetime_from_date_parsing"), MOMENT),
    "timezone_aware": MOMENT,
}


def sentence(error: Mapping[str, Any]) -> str:
    """One error, as its place and its cause."""
    steps = [f"#{step + 1}" if isinstance(step, int) else step[:60] for step in error["loc"]]
    place = " › ".join(step or '""' for step in steps if step != "[key]")
    return f"{place or 'The sheet'}: {_cause(error)}."


def _cause(error: Mapping[str, Any]) -> str:
    facts = error.get("ctx", {})
    match error["type"]:
        case "value_error" if hasattr(facts["error"], "errors"):  # from a model within a validator
            return sentence(facts["error"].errors()[0]).rstrip(".")
        case "value_error":
            return str(facts["error"]).rstrip(".")
        case "string_too_long" | "too_long":
            unit = "character" if isinstance(error["input"], str) else "item"
            return f"this holds {_so_many(facts['max_length'], unit)} at most"
        case "string_too_short" | "too_short" if facts["min_length"] == 1:
            return "this can't be left empty"
        case "greater_than_equal":
            return f"this must be {_bound(facts['ge'])} at least"
        case "less_than_equal":
            return f"this must be {_bound(facts['le'])} at most"
        case "enum" | "literal_error":
            return "this must be " + str(facts["expected"]).replace("'", '"')
    return CAUSES.get(error["type"], UNFIT)


def _so_many(number: int, unit: str) -> str:
    return counted(number, unit).replace(str(number), f"{number:,}")


def _bound(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)
