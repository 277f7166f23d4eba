"""Deleting a campaign with one statement a table. Django's own cascade would load every row."""

from django.db import connection

from resolution.archive.tables import owned
from rpgtools.campaigns.acts import Act


def delete_campaign(act: Act) -> None:
    """Ending the act wakes the campaign's streams, which find their seats gone and close."""
    campaign, quote = act.campaign, connection.ops.quote_name
    # The furthest first, while the rows that lead from them to the campaign are still there.
    tables = sorted(owned(campaign.system), key=lambda table: len(table.path))[::-1]
    with connection.cursor() as cursor:
        for table in tables:
            meta = table.model._meta
            pks, params = table.rows(campaign.pk).order_by().values("pk").query.sql_with_params()
            cursor.execute(
                f"DELETE FROM {quote(meta.db_table)} WHERE {quote(str(meta.pk.column))} IN ({pks})",
                params,
            )
