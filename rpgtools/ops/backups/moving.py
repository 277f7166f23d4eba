"""Takes a SQLite site's snapshot into PostgreSQL, every row with the id that it had."""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction

from rpgtools.ops import database, restore_mark
from rpgtools.ops.backups import postgresql, sqlite


def replace_postgresql_with(snapshot: Path, key: str) -> None:
    """In one transaction. The snapshot is migrated first, so that both have the same columns."""
    target = connections[DEFAULT_DB_ALIAS]
    with sqlite.as_default(snapshot):
        call_command("migrate", verbosity=0)
        began = database.began()
    every = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    with transaction.atomic(), target.cursor() as cursor:
        for statement in postgresql.clearing():
            cursor.execute(statement)
        call_command("migrate", verbosity=0)
        cursor.execute("UPDATE django_migrations SET applied = %s", [began])
        target.check_constraints()  # a table with checks still to come cannot be emptied
        # Migrating makes content types and permissions, under ids of its own.
        tables = [model._meta.db_table for model in every]
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        with sqlite.as_default(snapshot), target.wrap_database_errors:
            for model in every:
                _copy(model, cursor, target)
        for statement in connection.ops.sequence_reset_sql(no_style(), every):
            cursor.execute(statement)
        cursor.execute(restore_mark.statement(key))


def _copy(model: type[models.Model], cursor: Any, target: Any) -> None:
    """Not `bulk_create`, which would stamp some rows with today's date."""
    fields, quote = model._meta.local_concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    rows = model._base_manager.order_by("pk").values_list(*(field.attname for field in fields))
    with cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as copy:
        for row in rows.iterator(100):
            pairs = zip(fields, row, strict=True)
            copy.write_row([_stored(field, value, target) for field, value in pairs])


def _stored(field: "models.Field[Any, Any]", value: Any, target: Any) -> Any:
    if isinstance(field, models.BinaryField):
        return value  # COPY takes bytes as they are, and not in Django's wrapper
    return field.get_db_prep_save(value, target)
