"""An NPC's two boxes of notes become one, with both texts."""

from typing import Any

from django.db import migrations


def merge_notes(apps: Any, schema_editor: Any) -> None:
    npcs = apps.get_model("characters", "Character").objects.filter(is_npc=True)
    for pk in list(npcs.exclude(notes="").values_list("pk", flat=True)):
        texts = npcs.values_list("notes", "gm_notes").get(pk=pk)
        npcs.filter(pk=pk).update(notes="", gm_notes="\n\n".join(filter(None, texts)))


class Migration(migrations.Migration):
    dependencies = [("characters", "0011_who_they_are")]

    operations = [migrations.RunPython(merge_notes)]
