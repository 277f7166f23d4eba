from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("arabian_sheets", "0001_initial"),
    ]

    operations = [
        migrations.RenameField(
            model_name="campaignrules",
            old_name="edition",
            new_name="revision",
        ),
        migrations.RemoveField(
            model_name="sheetrow",
            name="revision",
        ),
    ]
