"""Contacts that drawers typed. Each is erased as soon as it is known which role it meant."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from accounts import audit
from accounts.directory.lookup import Directory, same_name
from accounts.models import Deed, Member
from sessions import signals
from sessions.models import Player, TypedText, Workshop

NOBODY = ""


def unmatched(workshop: Workshop) -> QuerySet[TypedText]:
    return TypedText.objects.filter(table__workshop=workshop, meant=None).exclude(text="")


def roles_to_match(workshop: Workshop) -> list[str]:
    """The directory's, and those that the workshop's cards name."""
    directory = Directory(workshop.organisation_id)
    on_cards = {content.get("contact_role") for content in workshop.cards.values_list("content", flat=True)} - {None}
    return sorted({role.name for role in directory.roles.values()} | {directory.name_for(name) for name in on_cards})


@transaction.atomic
def match(workshop: Workshop, words: str, role: str, by: Member | None = None) -> None:
    workshop.lock()
    same = [typed.pk for typed in unmatched(workshop) if same_name(typed.text) == same_name(words)]
    if TypedText.objects.filter(pk__in=same).update(meant=role, text=""):
        audit.record(workshop.organisation, by, Deed.CONTACT_ERASED, workshop.title)
        signals.figures_changed.send(Workshop, workshop=workshop)


def settle(workshop: Workshop) -> None:
    """Before the players' names go: matches what is exactly a role or its holder, and erases what names a player."""
    directory = Directory(workshop.organisation_id, workshop.site)
    meanings = {same_name(holder.name): role.name for role in directory.roles.values() for holder in role.holders.all()}
    meanings |= {same_name(name): name for name in roles_to_match(workshop)}
    names = Player.objects.filter(table__workshop=workshop).values_list("name", flat=True)
    for typed in unmatched(workshop):
        words = same_name(typed.text)
        role = directory.role_called(words)
        typed.meant = role.name if role else meanings.get(words)
        if typed.meant is not None or names_a_player(words, names):
            typed.text = ""
            typed.save()


def names_a_player(text: str, names: Iterable[str]) -> bool:
    words = same_name(text)
    parts = {part for name in names for part in re.findall(r"[^\W\d]+", name.casefold()) or [name.casefold()]}
    # A short name counts only as a whole word, or "Al" would erase every "focal point".
    return any(
        part in words if len(part) > 3 or not part.isascii() else part in re.findall(r"\w+", words)
        for part in parts
        if part
    )
