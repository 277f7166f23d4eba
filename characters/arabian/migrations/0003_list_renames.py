import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arabian_sheets", "0002_revisions"),
    ]

    operations = [
        migrations.CreateModel(
            name="ListRename",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("old", models.CharField(max_length=60)),
                ("new", models.CharField(max_length=60)),
                ("of_vocation", models.BooleanField(default=False)),
                ("only_for", models.CharField(blank=True, max_length=60)),
                ("made", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "rules",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="renames",
                        to="arabian_sheets.campaignrules",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
