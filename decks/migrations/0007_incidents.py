import uuid

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_kits_and_results"),
        ("decks", "0006_policies"),
    ]

    operations = [
        migrations.AddField(
            model_name="card",
            name="may_wait",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="deletedcard",
            name="may_wait",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Incident",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField()),
                ("out_of", models.PositiveIntegerField()),
                ("account", models.TextField()),
                ("details", models.JSONField(default=list)),
                ("expires_at", models.DateTimeField(db_index=True)),
                (
                    "brought_by",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="accounts.member"
                    ),
                ),
                (
                    "deck",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="incidents", to="decks.deck"
                    ),
                ),
            ],
            options={
                "ordering": ["expires_at", "number"],
            },
        ),
    ]
