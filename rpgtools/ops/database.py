"""Whether the database answers, which version it is, and whether a server is using it."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import filelock
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from rpgtools.ops import datadir
from rpgtools.refusal import Refusal

SERVER = "rpgtools-server"  # what a worker's listening connection is called in PostgreSQL
UPGRADE_LOCK = 0x727067746F6F6C73  # "rpgtools", as the number of a PostgreSQL advisory lock

_opened = threading.local()


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def close_if_moved() -> None:
    """A kept connection would go on writing to a SQLite file that has been moved or deleted."""
    if is_sqlite():
        inode = None
        with suppress(OSError):
            inode = Path(connection.settings_dict["NAME"]).stat().st_ino
        if inode is None or inode != getattr(_opened, "inode", None):
            connection.close()
        _opened.inode = inode


def connect_directly(name: str) -> Any:
    """A connection to PostgreSQL outside the pool.

    The pool would hide why connecting failed, and would take the connection back.
    """
    import psycopg

    keepalive = {"keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 20_000}
    parameters = {**keepalive, **connection.get_connection_params(), "application_name": name}
    with connection.wrap_database_errors:
        return psycopg.connect(**parameters, autocommit=True)


def applied() -> list[str]:
    """The migrations that the database has had, as "app.name"."""
    if not is_sqlite():
        connect_directly("rpgtools").close()
    return sorted(map(".".join, MigrationRecorder(connection).applied_migrations()))


def began() -> datetime | None:
    """When the site was first started, which tells it from any other. A restore carries it over."""
    recorder = MigrationRecorder(connection)
    if not recorder.has_table():
        return None
    return recorder.migration_qs.order_by("applied").values_list("applied", flat=True).first()


def has_table(name: str) -> bool:
    return name in connection.introspection.table_names()


def size() -> int:
    """In bytes, indexes included."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            if is_sqlite()
            else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_newer(migrations: Iterable[str], what: str) -> None:
    on_disk = MigrationLoader(None).disk_migrations
    replaced = (key for migration in on_disk.values() for key in migration.replaces)
    if unknown := set(migrations) - set(map(".".join, [*on_disk, *replaced])):
        raise Refusal(
            f"{what} comes from a newer version of rpgtools (it has had migration {min(unknown)}); "
            "upgrade rpgtools to use it."
        )


@contextmanager
def one_upgrade_at_a_time() -> Iterator[None]:
    """On PostgreSQL the lock is in the database, since servers need not share a data folder."""
    if is_sqlite():
        with filelock.FileLock(datadir.location() / "migrate.lock"):
            yield
    else:
        with connect_directly("rpgtools") as direct:
            direct.execute("SELECT pg_advisory_lock(%s)", [UPGRADE_LOCK])
            yield


@contextmanager
def exclusive_use(otherwise: str) -> Iterator[None]:
    """Refuse if a server is running. On SQLite, also keep one from starting meanwhile."""
    if not is_sqlite():
        with connect_directly("rpgtools") as direct:
            servers = direct.execute(
                "SELECT FROM pg_stat_activity "
                "WHERE datname = current_database() AND application_name = %s",
                [SERVER],
            )
            if servers.rowcount:
                raise Refusal(otherwise)
        yield
        return
    # The system drops this lock when its process dies, so a crash leaves nothing to clean up.
    lock = filelock.FileLock(datadir.location() / "server.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise Refusal(otherwise) from None
    try:
        yield
    finally:
        lock.release()
