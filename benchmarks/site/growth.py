"""Years of play in seconds: one evening's rows, copied within SQLite for each later evening."""

from typing import Any

from django.db import connection, transaction
from django.db.models import DateTimeField, Field, Max, Min, Model

from resolution.arabian.models import Tactics
from resolution.models import Contest, Side
from rpgtools.campaigns.models import Action, Campaign, Entry, GameSession, Part, Reader, Scene

# All that an evening leaves behind, and how each reaches its campaign.
COPIED: dict[type[Model], str] = {
    GameSession: "campaign",
    Scene: "campaign",
    Entry: "campaign",
    Part: "campaign",
    Reader: "entry__campaign",
    Action: "campaign",
    Contest: "campaign",
    Side: "contest__campaign",
    Tactics: "contest__campaign",
}
AFRESH = "lower(hex(randomblob(8)))"
COLUMNS = {"uid": AFRESH, "key": AFRESH, "number": "number + later", "offered_to_id": "NULL"}


@transaction.atomic
def repeat(campaign_uid: str, evenings: int) -> None:
    """Make a campaign of one game session into so many, a day apart and ending today."""
    campaign = Campaign.objects.get(uid=campaign_uid)
    rows = {model: model._default_manager.filter(**{to: campaign}) for model, to in COPIED.items()}
    # The id of a row's copy, `later` evenings on, as SQL in which {} is the row's own id.
    ids = {}
    for model, own in rows.items():
        low, high = own.aggregate(Min("pk"), Max("pk")).values()
        top = model._default_manager.aggregate(top=Max("pk"))["top"]
        ids[model] = f"{{}} + {top + 1 - low} + (later - 1) * {high + 1 - low}" if low else "NULL"
    originals = {model: list(own.values_list("pk", flat=True)) for model, own in rows.items()}
    with connection.cursor() as cursor:
        for model, pks in originals.items():
            table, fields = model._meta.db_table, model._meta.concrete_fields
            chosen = f"id IN ({', '.join(map(str, pks))})"
            for field in fields:
                if isinstance(field, DateTimeField):
                    earlier = _moved(field.column, str(1 - evenings))
                    cursor.execute(f"UPDATE {table} SET {field.column} = {earlier} WHERE {chosen}")
            cursor.execute(
                "WITH RECURSIVE evenings(later) AS (SELECT 1 UNION ALL "
                f"SELECT later + 1 FROM evenings WHERE later < {evenings - 1}) "
                f"INSERT INTO {table} ({', '.join(_quoted(field) for field in fields)}) "
                f"SELECT {', '.join(_copied(field, ids) for field in fields)} "
                f"FROM evenings CROSS JOIN {table} WHERE {chosen}"
            )
    campaign.session, campaign.scene = campaign.sessions.latest("pk"), campaign.scenes.latest("pk")
    campaign.save()


def _copied(field: "Field[Any, Any]", ids: dict[type[Model], str]) -> str:
    refers_to: Any = field.model if field.primary_key else field.related_model
    if refers_to in ids:
        return ids[refers_to].format(_quoted(field))
    if isinstance(field, DateTimeField):
        return _moved(_quoted(field), "later")
    return COLUMNS.get(field.column, _quoted(field))


def _quoted(field: "Field[Any, Any]") -> str:
    return connection.ops.quote_name(field.column)


def _moved(column: str, days: str) -> str:
    return f"date({column}, {days} || ' days') || substr({column}, 11)"
