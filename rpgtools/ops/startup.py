"""Looks the site over before Django reads its settings, which hold the secret key.

A site that has lost its key or its database must not start as if it were new.
"""

import secrets
import sqlite3
import sys
from contextlib import closing, suppress
from typing import Any, NamedTuple

import filelock

from rpgtools.ops import datadir, environment, restore_mark
from rpgtools.refusal import Refusal

POSTGRESQL_TABLES = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema"
WAYS_TO_A_KEY = (
    "Put the site's key file there, or take the key from a backup with `rpgtools secret-key "
    "--from BACKUP`. If it is lost, `rpgtools secret-key --new` signs everyone out."
)


class Found(NamedTuple):
    has_site: bool
    restored_key: str = ""  # of a restore that was cut short


def prepare(*, to_mend: bool = False) -> None:
    """Make a new site's folder and key, or check an old site's.

    The commands that mend a site pass `to_mend`, and are not refused for what it has lost.
    """
    folder = datadir.location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if to_mend and _lost_database():
        return
    refuse_lost_database()
    found = _look()
    if not to_mend:
        _check_it_is_the_usual_database(found)
    if found.restored_key and found.restored_key != datadir.secret_key():
        datadir.set_secret_key(found.restored_key)
    key = folder / datadir.KEY_FILE
    if datadir.secret_key():
        return
    if key.exists():
        key.read_bytes()  # one that may not be read is an error, not one to replace
    if not found.has_site:
        with filelock.FileLock(folder / "migrate.lock"):
            if not datadir.secret_key():
                datadir.set_secret_key(new_key())
    elif not to_mend:
        raise Refusal(
            f"The secret key {key} is missing or damaged, and without it nobody's browser is "
            f"recognised. {WAYS_TO_A_KEY}"
        )


def refuse_lost_database() -> None:
    if loss := _lost_database():
        raise Refusal(loss)


def new_key() -> str:
    return secrets.token_urlsafe(50)


def _lost_database() -> str:
    if environment.postgresql():
        return ""
    file, kept = datadir.location() / datadir.DATABASE_FILE, datadir.location() / datadir.BACKUPS
    if file.exists() and (size := file.stat().st_size) < datadir.SMALLEST_DATABASE:
        return (
            f"The database {file} is empty ({size} bytes), as after a copy that failed. Bring the "
            f"site back with `rpgtools restore BACKUP` (look in {kept}), or move the data folder "
            "away to start an empty site."
        )
    if not file.exists() and _has_backups():
        return (
            f"The database {file} is missing, but {kept} holds backups of a site. Bring it back "
            "with `rpgtools restore BACKUP`, set DATABASE_URL if it is on PostgreSQL, or move "
            "that folder away to start an empty site."
        )
    return ""


def _has_backups() -> bool:
    return any((datadir.location() / datadir.BACKUPS).glob("[0-9]*"))


def _check_it_is_the_usual_database(found: Found) -> None:
    folder, given = datadir.location(), environment.postgresql()
    if given and not found.has_site and _has_backups():
        raise Refusal(
            f"The database {given['NAME']} has no site in it, but {folder / datadir.BACKUPS} holds "
            "backups of one. Check DATABASE_URL, bring the site in with `rpgtools restore BACKUP`, "
            "or move that folder away to start an empty site."
        )
    if not given and (folder / datadir.MOVED).exists():
        print(
            "This site was moved to PostgreSQL, but DATABASE_URL is not set, so this is the SQLite "
            f"copy from before the move. If you mean to use that, delete {folder / datadir.MOVED}.",
            file=sys.stderr,
        )


def _look() -> Found:
    if given := environment.postgresql():
        return _look_in_postgresql(given)
    file = datadir.location() / datadir.DATABASE_FILE
    if not file.exists():
        return Found(has_site=False)
    # Whatever is wrong with it, the command that goes on to use it will say.
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as opened:
        return _read(opened, "SELECT name FROM sqlite_master")
    return Found(has_site=True)


def _read(opened: Any, list_tables: str) -> Found:
    tables = {name for (name,) in opened.execute(list_tables)}
    if restore_mark.TABLE in tables:
        return Found(has_site=True, restored_key=restore_mark.key_in(opened.cursor()))
    return Found(has_site="campaigns_campaign" in tables)


def _look_in_postgresql(given: dict[str, Any]) -> Found:
    import psycopg

    names = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST"}
    parameters = {ours: given.get(theirs) for ours, theirs in {**names, "port": "PORT"}.items()}
    for_libpq = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    parameters |= {name: value for name, value in given["OPTIONS"].items() if name in for_libpq}
    chosen: dict[str, Any] = {name: value for name, value in parameters.items() if value}
    try:
        with psycopg.connect(**chosen) as opened:
            return _read(opened, POSTGRESQL_TABLES)
    except psycopg.Error as error:
        if datadir.secret_key():  # the command will say so, if it needs the database
            return Found(has_site=True)
        cause = " ".join(str(error).split())
        raise Refusal(f"Cannot use the database {given['NAME']}: {cause}") from None
