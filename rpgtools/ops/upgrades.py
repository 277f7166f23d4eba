"""Brings the database up to this version, before a command uses it."""

import sys

from django.core.management import call_command

from rpgtools.ops import backups, database


def migrate_if_behind() -> None:
    """Also finishes a restore that was cut short. With nothing to do, it writes nothing."""
    if database.is_sqlite() and not _has_work():
        return
    with database.one_upgrade_at_a_time():
        if not _has_work():
            return
        with database.exclusive_use("An older rpgtools is serving this site; stop it first."):
            if backups.restore_is_unfinished():
                print("Finishing a restore that was cut short.", file=sys.stderr)
                backups.finish_restore()
                return
            if database.applied() and database.is_sqlite():
                kept = backups.keep("before-upgrade")
                print(f"Upgrading the database; it is backed up in {kept}", file=sys.stderr)
            call_command("migrate", verbosity=0)


def _has_work() -> bool:
    database.refuse_newer(database.applied(), "The database")
    return database.is_behind() or backups.restore_is_unfinished()
