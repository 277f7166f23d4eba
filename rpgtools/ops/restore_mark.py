"""A table that arrives together with a restored database, and goes when the restore is finished.

So the swap of the database is the one moment at which a restore happens. If the command dies after
it, the next one finds the mark, with the backup's secret key in it, and does the rest.
"""

from typing import Any

TABLE = "rpgtools_unfinished_restore"


def statement(key: str) -> str:
    """A backup that was itself taken in that state keeps its own mark, which has the right key."""
    return f"CREATE TABLE IF NOT EXISTS {TABLE} AS SELECT '{key.encode().hex()}' AS secret_key"


def key_in(cursor: Any) -> str:
    cursor.execute(f"SELECT secret_key FROM {TABLE}")
    return bytes.fromhex(cursor.fetchone()[0]).decode()
