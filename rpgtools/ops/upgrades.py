"""Brings the database up to this version, before a command uses it."""

import sys

import filelock
from django.core.management import call_command

from rpgtools.ops import backups, database, datadir


def migrate_if_behind() -> None:
    with filelock.FileLock(datadir.location() / "migrate.lock"):
        applied = database.applied()
        database.refuse_newer(applied, "The database")
        if not database.is_behind():
            return
        with database.exclusive_use("An older rpgtools is serving this site; stop it first."):
            if applied and database.is_sqlite():
                kept = backups.keep("before-upgrade")
                print(f"Upgrading the database; it is backed up in {kept}", file=sys.stderr)
            call_command("migrate", verbosity=0)
