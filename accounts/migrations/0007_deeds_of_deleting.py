from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_sites"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="deed",
            field=models.CharField(
                choices=[
                    ("members.invited", "Invited"),
                    ("members.withdrawn", "Invitation withdrawn"),
                    ("members.added", "Member added"),
                    ("members.role_changed", "Role changed"),
                    ("members.corrected", "Name or address changed"),
                    ("members.removed", "Member removed"),
                    ("tokens.made", "API token made"),
                    ("tokens.revoked", "API token revoked"),
                    ("exports.report", "Report exported"),
                    ("exports.deck", "Deck exported"),
                    ("exports.organisation", "Organisation exported"),
                    ("exports.backup", "Backup made"),
                    ("exports.restored", "Restored from a backup"),
                    ("erasures.names", "Players' names erased"),
                    ("erasures.note", "Note erased"),
                    ("erasures.card", "A table's card erased"),
                    ("erasures.contact", "Typed contact erased"),
                    ("erasures.suggestion", "Suggestion erased"),
                    ("erasures.workshop", "Workshop deleted"),
                    ("erasures.programme", "Programme deleted"),
                ],
                max_length=40,
            ),
        ),
    ]
