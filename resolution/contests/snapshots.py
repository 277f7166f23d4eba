"""A system's terms and choices as the JSON that contests keep, and back.

Release 0.1.0 kept a form's data instead: lists of strings by field name. Those rows are left as
they are, and each system reads them into today's values.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from rpgtools.refusal import Refusal

Value = TypeVar("Value")
FormData = Mapping[str, list[str]]

FORMAT = 2


def dump(value: object, **more: object) -> dict[str, Any]:
    kind: type = type(value)
    return {
        "format": FORMAT,
        "value": _adapter(kind).dump_python(value, mode="json"),
        **more,
    }


def is_form_data(stored: Mapping[str, Any]) -> bool:
    return stored.get("format") != FORMAT


def load(
    kind: type[Value], stored: Mapping[str, Any], from_form_data: Callable[[FormData], object]
) -> Value:
    """`from_form_data` gives the value's fields as plain data, which is checked like any other."""
    plain = from_form_data(form_data(stored)) if is_form_data(stored) else stored.get("value")
    return checked(kind, plain)


def form_data(stored: Mapping[str, Any]) -> FormData:
    return checked(dict[str, list[str]], stored)


def checked(kind: type[Value], plain: object) -> Value:
    """An imported archive may have been edited, so what is stored is not taken on trust."""
    try:
        value: Value = _adapter(kind).validate_python(plain)  # type: ignore[arg-type]
    except ValidationError:
        raise Refusal("The choices that were kept with that contest can't be read.") from None
    return value


def first(data: FormData, name: str) -> str:
    return next(iter(data.get(name, ())), "")


def with_prefix(data: FormData, prefix: str) -> dict[str, list[str]]:
    """The values of the form that has this prefix, by their bare names."""
    start = f"{prefix}-"
    return {name.removeprefix(start): v for name, v in data.items() if name.startswith(start)}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
