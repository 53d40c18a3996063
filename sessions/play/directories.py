"""The directory as play reads it. Building one costs more than a move, so it is kept while its rows are the same."""

from functools import lru_cache

from django.db import connection

from accounts.directory.lookup import Directory
from accounts.models import Holder, Role, RoleAlias
from sessions.models import Workshop

ALL_ITS_ROWS = f"""
    SELECT role.id, role.name, holder.id, holder.name, holder.reach, holder.site FROM {Role._meta.db_table} role
    LEFT JOIN {Holder._meta.db_table} holder ON holder.role_id = role.id WHERE role.organisation_id = %(id)s
    UNION ALL
    SELECT role.id, alias.name, NULL, '', '', '' FROM {Role._meta.db_table} role
    JOIN {RoleAlias._meta.db_table} alias ON alias.role_id = role.id WHERE role.organisation_id = %(id)s
"""


def directory_of(workshop: Workshop) -> Directory:
    """Many tables share it, so it must not be changed."""
    with connection.cursor() as cursor:
        cursor.execute(ALL_ITS_ROWS, {"id": workshop.organisation_id})
        return _built(workshop.organisation_id, workshop.site, hash(frozenset(cursor.fetchall())))


@lru_cache(maxsize=64)
def _built(organisation_id: int, site: str, _rows: int) -> Directory:
    return Directory(organisation_id, site)
