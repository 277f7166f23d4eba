from django.apps.registry import Apps
from django.db import migrations, models


def keep_numbers(apps: Apps, schema_editor: object) -> None:
    """Until now, writing one descriptor meant that only written ones counted."""
    written = apps.get_model("notamber_sheets", "Phrase").objects.filter(kind="descriptor")
    npcs = apps.get_model("notamber_sheets", "Build").objects.exclude(tier=None)
    npcs.filter(character__in=written.values("character")).update(fleshed_out=True)


class Migration(migrations.Migration):
    dependencies = [
        ("notamber_sheets", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="build",
            name="fleshed_out",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(keep_numbers, migrations.RunPython.noop),
    ]
