"""Backups by PostgreSQL's own tools."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from django.db import connection

from rpgtools.ops import database, restore_mark
from rpgtools.refusal import Refusal

NOT_FOR_LIBPQ = {"context", "cursor_factory", "prepare_threshold", "password"}
SETTING = re.compile(rb"SET (\w+) = ")
FIRST_OBJECT = b"-- Name: "


def snapshot(file: Path) -> None:
    """Also refuses now what the tools on this machine could not restore later."""
    _must("pg_dump", "--format=custom", "--no-password", f"--file={file}", _database())
    _refuse_old_tools(_run("pg_restore", "--list", str(file)))


def is_sound(file: Path) -> bool:
    done = _run("pg_restore", f"--file={os.devnull}", str(file))
    _refuse_old_tools(done)
    return done.returncode == 0


def _refuse_old_tools(reading: subprocess.CompletedProcess[str]) -> None:
    if "unsupported version" in reading.stderr:
        raise Refusal(
            f"This backup needs a pg_restore as new as the pg_dump that makes it, and the one on "
            f"the PATH is older: {_run('pg_restore', '--version').stdout.strip()}. "
            "Put newer client tools first on the PATH."
        )


def refuse_another_programs() -> None:
    """A restore drops every table, and keeps a backup only of a site."""
    tables = set(connection.introspection.table_names())
    others = tables - {"django_migrations", *connection.introspection.django_table_names()}
    if others and "campaigns_campaign" not in tables:
        raise Refusal(
            f"The database {connection.settings_dict['NAME']} holds another program's tables, such "
            f"as “{min(others)}”, which a restore would drop. Give rpgtools a database of its own."
        )


def replace_with(file: Path, key: str) -> None:
    """In one transaction. pg_restore's --clean would leave the tables of later migrations."""
    script = file.with_suffix(".sql")
    _must("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(file))
    _skip_unknown_settings(script)
    clear = [f"--command={statement}" for statement in clearing()]
    strictly = ["--no-psqlrc", "--no-password", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    mark = file.with_name("mark.sql")  # a file, since anyone can read a command line
    mark.write_text(f"RESET search_path; {restore_mark.statement(key)};")
    _must("psql", *strictly, *clear, f"--file={script}", f"--file={mark}", _database())


def clearing() -> list[str]:
    """What a restore's transaction opens with.

    The lock makes a start wait for it: psql outlives a command that is killed.
    """
    tables = ", ".join(map(connection.ops.quote_name, connection.introspection.table_names()))
    lock = f"SELECT pg_advisory_xact_lock({database.UPGRADE_LOCK})"
    return [lock, f"DROP TABLE {tables} CASCADE"] if tables else [lock]


def _skip_unknown_settings(script: Path) -> None:
    """A newer pg_restore opens with settings that an older server rejects: make them comments."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT lower(name) FROM pg_settings")
        known = {name.encode() for (name,) in cursor.fetchall()}
    with script.open("rb+") as lines:
        while (line := lines.readline()) and not line.startswith(FIRST_OBJECT):
            if (setting := SETTING.match(line)) and setting[1].lower() not in known:
                lines.seek(-len(line), os.SEEK_CUR)
                lines.write(b"--" + line[2:])


def _database() -> str:
    from psycopg.conninfo import make_conninfo

    given = connection.get_connection_params()
    return "--dbname=" + make_conninfo(**{k: v for k, v in given.items() if k not in NOT_FOR_LIBPQ})


def _run(tool: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    if not shutil.which(tool):
        raise Refusal(f"This needs PostgreSQL's {tool} on the PATH (Debian: postgresql-client).")
    # The password goes in the environment: anyone on the machine can read a command line.
    password = connection.settings_dict["PASSWORD"]
    env = {**os.environ, **({"PGPASSWORD": password} if password else {})}
    env["LC_ALL"] = "C"  # so that its messages can be recognised
    return subprocess.run([tool, *arguments], env=env, capture_output=True, text=True)


def _must(tool: str, *arguments: str) -> None:
    done = _run(tool, *arguments)
    if done.returncode:
        raise Refusal(f"{tool} failed: {' '.join(done.stderr.split())}")
