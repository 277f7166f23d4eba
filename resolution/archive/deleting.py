"""Deleting a campaign. It is gone for everyone at once, and its rows then go a batch at a time.

The same purge clears away an import that was refused or cut short.
"""

from array import array
from datetime import UTC, datetime

from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from resolution.archive.tables import Table, owned, parents_first
from rpgtools.campaigns import missing
from rpgtools.campaigns.acts import Act
from rpgtools.campaigns.models import Campaign, Holding
from rpgtools.server import chores
from rpgtools.server.long_work import ShortWrites

PURGING = datetime(2000, 1, 1, tzinfo=UTC)  # as `purge_after`: nothing can bring it back now
FEW_ROWS = 1_000  # so many are purged within the action itself
BATCH = 300
BULKY_BATCH = 10


def delete_campaign(act: Act) -> None:
    """Ending the act wakes the campaign's streams, which find their seats gone and close.

    A running server purges a large campaign by itself. A command should call `purge_all` after.
    """
    campaign = act.campaign
    hide(campaign)
    if _is_small(campaign):
        purge(campaign)
    else:
        transaction.on_commit(chores.wake)


def hide(campaign: Campaign) -> None:
    """End it for everyone, leaving its rows for the purge. Call under the campaign's lock."""
    missing.remember_deleted(campaign, campaign.characters.values_list("uid", flat=True))
    condemn(campaign.pk)
    campaign.seats.update(active=False)
    Holding.objects.filter(seat__campaign=campaign).delete()


def condemn(campaign_id: int) -> None:
    """Mark it for the next purge."""
    Campaign.with_hidden.filter(pk=campaign_id).update(purge_after=PURGING)


def purge_all() -> None:
    """Finish whatever deletions are under way, and clear away imports that were cut short."""
    due = Campaign.with_hidden.filter(purge_after__lt=timezone.now())
    for campaign in list(due):
        # Tested again as it is marked, since an import that was only slow may have gone on.
        if due.filter(pk=campaign.pk).update(purge_after=PURGING):
            purge(campaign)


def purge(campaign: Campaign) -> None:
    """Remove a condemned campaign's rows, its own last, so that a purge cut short can go on."""
    tables, writes = parents_first(owned(campaign.system)), ShortWrites()
    for place, table in enumerate(tables):
        _let_go_of_later_rows(table, tables[place:], campaign, writes)
    for table in reversed(tables):
        meta, quote = table.model._meta, connection.ops.quote_name
        # Plain SQL, since Django's cascade would load every row.
        sql = f"DELETE FROM {quote(meta.db_table)} WHERE {quote(str(meta.pk.column))} IN "
        size = BULKY_BATCH if table.is_bulky else BATCH
        pks = _latest_first(table.rows(campaign.pk))
        for start in range(0, len(pks), size):
            batch = list(pks[start : start + size])
            with writes.next(), connection.cursor() as cursor:
                cursor.execute(f"{sql}({', '.join(['%s'] * len(batch))})", batch)


def _let_go_of_later_rows(
    table: Table, later: list[Table], campaign: Campaign, writes: ShortWrites
) -> None:
    """Empty the keys to rows that will go before their own, such as a campaign's scene."""
    for key in table.keys:
        if key.related_model not in [each.model for each in later]:
            continue
        rows = table.rows(campaign.pk).exclude(**{key.name: None})
        if key.related_model is table.model:
            rows = rows.filter(**{f"{key.name}__gt": F("pk")})
        pks = _latest_first(rows)
        for start in range(0, len(pks), BATCH):
            with writes.next():
                batch = table.model._base_manager.filter(pk__in=list(pks[start : start + BATCH]))
                batch.update(**{key.name: None})


def _latest_first(rows: QuerySet[Campaign]) -> "array[int]":
    return array("q", rows.order_by("-pk").values_list("pk", flat=True).iterator())


def _is_small(campaign: Campaign) -> bool:
    """It stops counting at the first sign of a large one, so it is quick on those too."""
    room = FEW_ROWS
    for table in parents_first(owned(campaign.system)):
        cost = BATCH // BULKY_BATCH if table.is_bulky else 1
        room -= cost * table.rows(campaign.pk).order_by()[: room + 1].count()
        if room < 0:
            return False
    return True
