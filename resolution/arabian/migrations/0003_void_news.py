from django.apps.registry import Apps
from django.db import migrations

from resolution.arabian.condition_news import upgrade_log
from resolution.history.stored_log import StoredLog


def void_news(apps: Apps, _: object) -> None:
    campaigns = apps.get_model("campaigns.Campaign")._base_manager.filter(system="arabian")
    for pk in campaigns.values_list("pk", flat=True):
        upgrade_log(StoredLog(apps, pk))


class Migration(migrations.Migration):
    dependencies = [
        ("arabian_play", "0002_condition_events"),
        ("resolution", "0003_history_that_stands"),
    ]

    operations = [migrations.RunPython(void_news)]
