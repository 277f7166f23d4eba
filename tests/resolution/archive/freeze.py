"""Keeps what the current archive version looks like: `python -m tests.resolution.archive.freeze`.

Run it after changing an archived table and its upgrade step, or to settle a merge conflict in these
files. The files of a released version never change: then it only adds those of a new system.
"""

import gzip
import os
from pathlib import Path

KEPT = Path(__file__).parent / "kept"


def columns():
    """One line for each archived column, with all that decides which values it takes."""
    from resolution.archive.tables import archived, label
    from rpgtools.campaigns import games

    tables = {table for game in games.all_games() for table in archived(game.key)}
    lines = []
    for table in tables:
        lines.append(table.name)
        lines += [f"{table.name} must keep {rule.name}" for rule in table.model._meta.constraints]
        for field in table.columns:
            facts = [
                label(field),
                table.references.get(field.name) or field.get_internal_type(),
                field.max_length,
                field.null and "null",
                field.unique and "unique",
                "|".join(str(value) for value, _ in field.flatchoices),
            ]
            lines.append(" ".join(str(fact) for fact in facts if fact))
    return sorted(lines)


def main():
    import django
    from django.core.management import call_command

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    call_command("migrate", verbosity=0)

    from resolution.archive.upgrades import RELEASED, current_version
    from resolution.demo import campaigns
    from tests.pictures import portray_the_party
    from tests.resolution.archive.archives import SYSTEMS, exported

    folder = KEPT / f"version-{current_version()}"
    folder.mkdir(parents=True, exist_ok=True)
    paths = {system: folder / f"{system}.json.gz" for system in SYSTEMS}
    if current_version() <= RELEASED:
        paths = {system: path for system, path in paths.items() if not path.exists()}
    if not paths:
        raise SystemExit("This version is released. Add a step to resolution/archive/upgrades.py.")
    (folder / "columns.txt").write_text("\n".join(columns()) + "\n")
    for system, path in paths.items():
        campaign = campaigns.play(system).campaign
        portray_the_party(campaign=campaign)
        path.write_bytes(gzip.compress(exported(campaign), mtime=0))
    print(f"Wrote {folder}")


if __name__ == "__main__":
    main()
