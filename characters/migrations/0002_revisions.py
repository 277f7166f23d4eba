from django.db import migrations, models

import rpgtools.campaigns.models.base


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="revision",
            field=models.CharField(default=rpgtools.campaigns.models.base.new_uid, max_length=16),
        ),
    ]
