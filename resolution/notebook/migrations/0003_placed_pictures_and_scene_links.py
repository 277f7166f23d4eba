from collections import Counter
from typing import Any

from django.db import migrations, models


def number_pictures(apps: Any, schema_editor: Any) -> None:
    rows, counts = apps.get_model("notebook", "PagePicture").objects, Counter[tuple[Any, ...]]()
    for pk, *section in list(rows.order_by("pk").values_list("pk", "page", "gm_only")):
        counts[tuple(section)] += 1
        rows.filter(pk=pk).update(number=counts[tuple(section)])


class Migration(migrations.Migration):
    dependencies = [("notebook", "0002_search"), ("preparing", "0001_initial")]

    operations = [
        migrations.AddField(
            "mention",
            "prepared",
            models.ForeignKey(
                "preparing.preparedscene", models.CASCADE, null=True, related_name="mentions"
            ),
        ),
        migrations.AddField("pagepicture", "number", models.PositiveSmallIntegerField(default=1)),
        migrations.RunPython(number_pictures, migrations.RunPython.noop),
        migrations.AddConstraint(
            "pagepicture",
            models.UniqueConstraint(
                fields=("page", "gm_only", "number"), name="one_picture_number"
            ),
        ),
    ]
