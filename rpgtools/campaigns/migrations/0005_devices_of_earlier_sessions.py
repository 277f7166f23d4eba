"""Lists the browsers that were signed in already, so that a lost one can be signed out."""

import json
import zlib
from typing import Any

from django.core.signing import b64_decode
from django.db import migrations


def user_id_in(session_data: str) -> int | None:
    """Not checked against its signature: during a restore, the settings hold another site's key."""
    payload = session_data.partition(":")[0]
    try:
        data = b64_decode(payload.removeprefix(".").encode())
        return int(
            json.loads(zlib.decompress(data) if payload[0] == "." else data)["_auth_user_id"]
        )
    except (ValueError, LookupError, zlib.error):
        return None


def list_devices(apps: Any, schema_editor: Any) -> None:
    Device = apps.get_model("campaigns", "Device")
    users = set(apps.get_model("campaigns", "User").objects.values_list("pk", flat=True))
    sessions = apps.get_model("sessions", "Session").objects.filter(device=None)
    Device.objects.bulk_create(
        Device(session_id=key, user_id=user)
        for key, data in sessions.values_list("pk", "session_data")
        if (user := user_id_in(data)) in users
    )


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_devices")]

    operations = [migrations.RunPython(list_devices, migrations.RunPython.noop)]
