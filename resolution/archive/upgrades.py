"""An archive that was ever written must open in every later release.

When a migration changes what is archived, add a step here that turns the tables of the last
version into the new ones, then run `python -m tests.resolution.archive.freeze`. For example:

    def scenes_get_a_summary(tables: Tables) -> None:
        scenes = tables["campaigns.scene"]
        tables["campaigns.scene"] = Spool({**scene, "summary": ""} for scene in scenes)

A step sees plain rows that nothing has checked yet, and must not use the models.
"""

from collections.abc import Callable

from resolution.archive.spool import Spool

Tables = dict[str, Spool]

STEPS: list[Callable[[Tables], None]] = []  # the first takes version 1 to version 2


def current_version() -> int:
    return len(STEPS) + 1


def upgrade(tables: Tables, version: int) -> None:
    for step in STEPS[version - 1 :]:
        step(tables)
