"""Notes go to the character's seat. Where it has none they stay, as the GMs' or the owner's."""

from typing import Any

from django.db import migrations


def give_notes_to_seats(apps: Any, schema_editor: Any) -> None:
    played = apps.get_model("characters", "Character").objects.exclude(seat=None).exclude(notes="")
    notes = apps.get_model("characters", "PlayerNote").objects
    for character, seat, text in played.values_list("pk", "seat", "notes").iterator():
        notes.create(character_id=character, seat_id=seat, text=text)
    played.update(notes="")


class Migration(migrations.Migration):
    dependencies = [("characters", "0005_player_notes")]

    operations = [migrations.RunPython(give_notes_to_seats)]
