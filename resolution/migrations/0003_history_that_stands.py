from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F

from resolution.history.stored_log import StoredLog
from resolution.history.upgrading import add_what_was_not_kept, work_out_marks


def upgrade_log(apps: Apps, _: object) -> None:
    apps.get_model("campaigns.Part").objects.exclude(outcome="").update(standing=F("outcome"))
    for pk in apps.get_model("campaigns.Campaign")._base_manager.values_list("pk", flat=True):
        log = StoredLog(apps, pk)
        work_out_marks(log)
        add_what_was_not_kept(log)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0007_standing"),
        ("characters", "0004_former_names"),
        ("resolution", "0002_import_progress"),
    ]

    operations = [migrations.RunPython(upgrade_log)]
