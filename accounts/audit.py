"""The log that owners read. A subject is an address or a title: never a secret, a player's name or erased words."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.models import AuditEntry, Deed, Member, Organisation

TOPICS = {
    "members": _("Members"),
    "sites": _("Sites"),
    "tokens": _("Tokens"),
    "exports": _("Exports"),
    "erasures": _("Erasures"),
}


def record(organisation: Organisation, by: Member | None, deed: Deed, subject: str = "", role: str = "") -> None:
    organisation.audit_log.create(by=by.user.email if by else "", deed=deed, subject=subject, role=role)


def record_each(organisation: Organisation, by: Member | None, deed: Deed, subjects: list[str]) -> None:
    same = {"organisation": organisation, "by": by.user.email if by else "", "deed": deed}
    AuditEntry.objects.bulk_create(AuditEntry(subject=subject, **same) for subject in subjects)


def record_everywhere(deed: Deed) -> None:
    """For what is done to the whole installation."""
    AuditEntry.objects.bulk_create(AuditEntry(organisation=each, deed=deed) for each in Organisation.objects.all())


def entries(organisation: Organisation, topic: str) -> QuerySet[AuditEntry]:
    """The newest first; all of them, unless the topic is one of `TOPICS`."""
    return organisation.audit_log.filter(deed__startswith=topic if topic in TOPICS else "")
