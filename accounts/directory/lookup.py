"""An organisation's roles, who holds them, and what cards call them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import Prefetch

from accounts.directory import common_roles
from accounts.models import Holder, Organisation, Role, RoleAlias


def same_name(name: str) -> str:
    """Names that differ only in case or spacing are one name."""
    return " ".join(name.casefold().split())


class Directory:
    """Read once. With a site, it describes only that site's holders and those who serve every site.

    `within` is a member's limit: the holders of other sites are not even read.
    """

    def __init__(self, organisation_id: int, site: str = "", *, within: list[str] | None = None) -> None:
        holders = Prefetch("holders", None if within is None else Holder.objects.filter(site__in=["", *within]))
        roles = Role.objects.filter(organisation_id=organisation_id).prefetch_related(holders, "aliases")
        self.roles = {str(role.pk): role for role in roles}
        self.site = site

    def role_called(self, name: str) -> Role | None:
        return self._by_name.get(same_name(name)) or (self._by_english_name.get(same_name(name)) if name else None)

    def name_for(self, name: str) -> str:
        """What the organisation calls this role, if it has said."""
        role = self.role_called(name)
        return role.name if role else name

    def described(self, role: Role) -> dict[str, Any]:
        holders = [holder for holder in role.holders.all() if not self.site or holder.site in {"", self.site}]
        details = [
            {name: value for name in ("name", "reach", "site") if (value := getattr(holder, name))}
            for holder in holders
        ]
        return {"id": str(role.pk), "name": role.name, "holders": details}

    def contact_of(self, card: dict[str, Any]) -> dict[str, Any]:
        """The card's right contact and its holders, if the directory has that role."""
        role = self.role_called(card.get("contact_role", ""))
        return {"contact_role": role.name, "contact_holders": self.described(role)["holders"]} if role else {}

    def for_player(self, role: Role) -> dict[str, Any]:
        """A role that the starter cards name is in the page's language. The organisation's own words stay."""
        return self.described(role) | {"name": common_roles.translated(role.name)}

    def contact_for_player(self, card: dict[str, Any]) -> dict[str, Any]:
        contact = self.contact_of(card)
        return contact and contact | {"contact_role": common_roles.translated(contact["contact_role"])}

    @cached_property
    def _by_name(self) -> dict[str, Role]:
        aliases = {same_name(alias.name): role for role in self.roles.values() for alias in role.aliases.all()}
        return aliases | {same_name(role.name): role for role in self.roles.values()}

    @cached_property
    def _by_english_name(self) -> dict[str, Role]:
        """Asked last, since it loads every language's catalogue."""
        own = {same_name(role.name): role for role in self.roles.values()}
        return {
            same_name(english): own[same_name(name)]
            for name, english in common_roles.in_english().items()
            if same_name(name) in own
        }


def sites(organisation: Organisation) -> list[str]:
    return list(organisation.sites.values_list("name", flat=True))


def spelt_as_in(names: Iterable[str], name: str) -> str | None:
    return next((each for each in names if same_name(each) == same_name(name)), None)


def map_name(organisation: Organisation, name: str, role: Role | None) -> None:
    """From now on, cards that name this role mean that one. With none, it joins the directory under its own name."""
    with organisation.changing_directory():
        for alias in RoleAlias.objects.filter(role__organisation=organisation):
            if same_name(alias.name) == same_name(name):
                alias.delete()
        if role is not None:
            role.aliases.create(name=name)
        elif Directory(organisation.pk).role_called(name) is None:
            organisation.roles.create(name=common_roles.translated(name))
