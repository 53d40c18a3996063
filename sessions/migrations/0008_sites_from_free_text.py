from collections import Counter
from typing import Any

from django.db import migrations


def make_records(apps: Any, schema_editor: Any) -> None:
    """Spellings that differ only in case or spacing are one site, which keeps the commonest in the directory."""
    for organisation in apps.get_model("accounts", "Organisation").objects.all():
        holders = apps.get_model("accounts", "Holder").objects.filter(role__organisation=organisation)
        names = {site.name.casefold(): site.name for site in organisation.sites.all()}
        for rows in (holders.order_by("pk"), organisation.workshops.order_by("created_at")):
            for typed, _count in Counter(rows.values_list("site", flat=True)).most_common():
                tidy = " ".join(typed.split())
                rows.filter(site=typed).update(site=names.setdefault(tidy.casefold(), tidy))
        for name in filter(None, names.values()):
            organisation.sites.get_or_create(name=name)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_sites"),
        ("live", "0007_tutorial"),
    ]

    operations = [migrations.RunPython(make_records, migrations.RunPython.noop)]
