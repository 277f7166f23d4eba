"""How a model says whether its rows go into a campaign's archive.

Every model sets `archive` to one of these in its own class body. It is not inherited, so that
nothing leaves the site unless someone has decided that it should. See docs/adding-a-feature.md.
"""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Archived:
    """A column that defaults to `new_uid` or `new_token` is made anew, unless it is in `uids`."""

    # Columns that stay behind. An import gives them their defaults.
    left_out: tuple[str, ...] = ()
    # Columns with a uid that other rows repeat, and the columns that repeat one. The archive has
    # a numbered stand-in for each value, and an import has a new uid for each stand-in.
    uids: tuple[str, ...] = ()
    # JSON objects that may hold those uids at any depth, in keys or values.
    snapshots: tuple[str, ...] = ()
    # Text that pages rely on, such as a name, and that an import refuses to leave empty.
    not_empty: tuple[str, ...] = ()
    # The first archive version with this table. It starts empty when an older archive is imported.
    since: int = 1


@dataclass(frozen=True)
class NotArchived:
    """Its rows are never exported. If they belong to a campaign, they are deleted with it."""

    why: str
