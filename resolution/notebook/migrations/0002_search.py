from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notebook", "0001_initial")]

    operations = [
        migrations.AddField("page", "folded", models.TextField(default="")),
        migrations.AddField("page", "gm_folded", models.TextField(default="")),
    ]
