from typing import Any

from accounts.credentials import new_secret
from accounts.models import Organisation
from accounts.write_lock import bulk
from sessions.models import Table
from sessions.play import writer


def replace_all(organisation: Organisation, **signal: Any) -> None:
    """A former game master may have kept them. Screens that show a running workshop are turned away at once."""
    workshops = list(organisation.workshops.only("pk"))
    for workshop in workshops:
        workshop.projector_key = new_secret()
    bulk.update(workshops, ["projector_key"])
    tables = Table.objects.filter(workshop__organisation=organisation)
    writer.update_all_unread(Table.objects.filter(workshop__in=organisation.workshops.filter(ended_at=None)))
    replaced = [Table(pk=table_id, projector_key=new_secret()) for table_id in tables.values_list("pk", flat=True)]
    bulk.update(replaced, ["projector_key"])
