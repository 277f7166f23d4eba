from itertools import groupby

from django.apps.registry import Apps
from django.db import migrations, models

from characters.namesakes import Names, give_numbers


def number_namesakes(apps: Apps, schema_editor: object) -> None:
    characters = apps.get_model("characters", "Character").objects
    rows = characters.exclude(campaign=None).order_by("campaign", "pk")
    columns = rows.values_list("campaign", "pk", "name", "alias", "hidden")
    for _, group in groupby(list(columns), key=lambda row: row[0]):
        cast = {pk: Names(name, alias, hidden) for _, pk, name, alias, hidden in group}
        give_numbers(list(cast.values()))
        for pk, names in cast.items():
            if (names.name_number, names.alias_number) != (1, 1):
                numbers = {"name_number": names.name_number, "alias_number": names.alias_number}
                characters.filter(pk=pk).update(**numbers)


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0002_revisions"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="name_number",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="character",
            name="alias_number",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.RunPython(number_namesakes, migrations.RunPython.noop),
    ]
