import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("arabian_play", "0001_initial"),
        ("characters", "0002_revisions"),
    ]

    operations = [
        migrations.CreateModel(
            name="ConditionEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("held", "Held"),
                            ("marked", "Marked"),
                            ("cleared", "Cleared"),
                            ("hit", "Hit"),
                            ("recovery", "Recovery"),
                            ("rest", "Rest"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "condition",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("tired", "Tired"),
                            ("angry", "Angry"),
                            ("confused", "Confused"),
                            ("paralyzed", "Paralyzed"),
                            ("sick", "Sick"),
                            ("bruised", "Bruised"),
                            ("injured", "Injured"),
                            ("dying", "Dying"),
                        ],
                        max_length=10,
                    ),
                ),
                ("margin", models.SmallIntegerField(default=0)),
                ("stands", models.BooleanField(default=True)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="condition_events",
                        to="characters.character",
                    ),
                ),
                (
                    "stake",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="event",
                        to="arabian_play.stake",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("cause__in", ["hit", "rest"]),
                            models.Q(("condition", ""), _negated=True),
                            _connector="OR",
                        ),
                        name="arabian_event_names_its_condition",
                    )
                ],
            },
        ),
    ]
