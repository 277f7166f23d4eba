"""For the queries that every tap makes: Django builds one for far longer than it takes to run.

    @compiled
    def _notes(seat: Seat, kind: str) -> QuerySet[Entry]:
        return Entry.objects.visible_to(seat).filter(kind=kind)

Calling `_notes` then gives a list of the rows, always read afresh. Only the SQL is kept. It is made
by calling the function with stand-ins for its arguments, so no caller's value is ever in it.

An argument may be a number, a text, a collection of either, a bool, None or a `Seat`. The function
may branch on a bool, on None, and on a seat's role and whether it is in a side scene. Everything
else it may only pass to a filter, and of a seat only its own, its campaign's and its scene's id.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import wraps
from itertools import count
from types import SimpleNamespace
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

from rpgtools.campaigns.models import Seat

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

MOST_VALUES = 300  # with more, a query is built in the ordinary way

_statements: dict[Hashable, "_Statement"] = {}


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        values: list[int | str] = []
        shapes = tuple(_shape(argument, values) for argument in arguments)
        if len(values) > MOST_VALUES:
            return list(build(*arguments))  # type: ignore[call-arg]
        if (build, shapes) not in _statements:
            _statements[build, shapes] = _compile(build, shapes)
        return _statements[build, shapes].rows(values)

    return run  # type: ignore[return-value]


@dataclass(frozen=True)
class _Place:
    """Which of a call's values goes here."""

    index: int


@dataclass(frozen=True)
class _Statement:
    queryset: QuerySet[Any, Any]
    compiler: Any
    sql: str  # empty if nothing can match
    parameters: tuple[object, ...]
    converters: object  # from each column to Python

    def rows(self, values: list[int | str]) -> list[Any]:
        if not self.sql:
            return []
        filled = [values[p.index] if isinstance(p, _Place) else p for p in self.parameters]
        compiler = _altered(
            self.compiler,
            connection=connections[DEFAULT_DB_ALIAS],  # each thread has its own
            as_sql=lambda: (self.sql, filled),
            get_converters=lambda _: self.converters,
            has_composite_fields=lambda _: False,
        )
        query = _altered(self.queryset.query, get_compiler=lambda *_, **__: compiler)
        return list(_altered(self.queryset, _query=query))


def _altered(original: Any, **changes: object) -> Any:
    """A shallow copy. `copy.copy` would run a queryset, and `all()` clones its every part."""
    other = object.__new__(type(original))
    other.__dict__ = original.__dict__ | changes
    return other


def _shape(argument: Any, values: list[int | str]) -> Hashable:
    """All about an argument that can change the SQL. The rest of it is added to `values`."""
    match argument:
        case None | bool():
            return argument
        case int() | str():
            values.append(argument)
            return int if isinstance(argument, int) else str
        case Seat():
            ids = (argument.pk, argument.campaign_id, argument.side_scene_id)
            return (Seat, argument.is_gm, *(_shape(each, values) for each in ids))
    items = list(argument)
    # Made up to a power of two, so that there are few lengths to compile for.
    items += items[-1:] * (2 ** (len(items) - 1).bit_length() - len(items))
    return tuple(_shape(item, values) for item in items)


def _stand_in(shape: Any, numbers: Iterator[int], made: list[int | str]) -> Any:
    if shape is int or shape is str:
        made.append(shape(next(numbers)))
        return made[-1]
    if not isinstance(shape, tuple):
        return shape
    if shape[:1] != (Seat,):
        return [_stand_in(item, numbers, made) for item in shape]
    is_gm, pk, campaign, scene = _stand_in(shape[1:], numbers, made)
    # Its other fields are deferred, so asking for one raises DoesNotExist.
    columns = ["id", "campaign_id", "is_gm"]
    seat: Any = Seat.from_db(DEFAULT_DB_ALIAS, columns, [pk, campaign, is_gm])
    seat.side_scene = scene and SimpleNamespace(pk=scene)
    return seat


def _compile(build: Callable[..., QuerySet[Any, Any]], shapes: Hashable) -> _Statement:
    """Twice over, to catch a function that computes with its arguments or reads the clock."""
    one, other = (_compile_from(build, shapes, first) for first in (1_900_000_000, 2_000_000_000))
    if (one.sql, one.parameters) != (other.sql, other.parameters):
        raise TypeError(f"{build.__name__} does more than pass its arguments to filters")
    return one


def _compile_from(build: Callable[..., QuerySet[Any, Any]], shapes: Any, first: int) -> _Statement:
    made: list[int | str] = []
    queryset = build(*_stand_in(shapes, count(first), made))
    compiler = queryset.query.chain().get_compiler(DEFAULT_DB_ALIAS)
    try:
        sql, parameters = compiler.as_sql()
    except EmptyResultSet:
        sql, parameters = "", ()
    places = (_Place(made.index(each)) if each in made else each for each in parameters)
    converters = compiler.get_converters(
        [each[0] for each in compiler.select[: compiler.col_count]]
    )
    return _Statement(queryset, compiler, sql, tuple(places), converters)
