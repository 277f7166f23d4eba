"""Each date is added empty and only then given its default, so that older rows never expire."""

import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_standing")]

    operations = [
        migrations.AddField("campaign", "is_demo", models.BooleanField(default=False)),
        migrations.AddField("action", "created", models.DateTimeField(null=True)),
        migrations.AlterField(
            "action", "created", models.DateTimeField(default=django.utils.timezone.now, null=True)
        ),
        migrations.AddField("user", "created", models.DateTimeField(null=True)),
        migrations.AlterField(
            "user", "created", models.DateTimeField(default=django.utils.timezone.now, null=True)
        ),
    ]
