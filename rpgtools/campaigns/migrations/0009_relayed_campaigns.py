from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_what_expires"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="is_relayed",
            field=models.BooleanField(default=False),
        ),
    ]
