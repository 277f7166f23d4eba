from typing import Any

from django.db import migrations
from django.db.models import Max


def start_read(apps: Any, schema_editor: Any) -> None:
    seats, entries, marks = (
        apps.get_model("campaigns", name) for name in ("Seat", "Entry", "ReadMark")
    )
    newest = entries.objects.aggregate(pk=Max("pk"))["pk"] or 0  # ids rise across all campaigns
    marks.objects.bulk_create(
        marks(seat_id=seat, through=newest) for seat in seats.objects.values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0012_read_marks")]

    operations = [migrations.RunPython(start_read, migrations.RunPython.noop)]
