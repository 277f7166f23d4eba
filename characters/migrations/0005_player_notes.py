import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("characters", "0004_former_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="awaits_contest",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sheetversion",
            name="restored_from",
            field=models.DateTimeField(null=True),
        ),
        migrations.CreateModel(
            name="PlayerNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="player_notes",
                        to="characters.character",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="campaigns.seat",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("character", "seat"), name="one_note")
                ],
            },
        ),
    ]
