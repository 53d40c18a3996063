"""Whom to suggest as an action's owner."""

import re

from accounts.directory.lookup import Directory
from accounts.models import Organisation, Role
from sessions.models import Workshop

EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")


def suggested(workshop: Workshop) -> list[dict[str, str]]:
    return suggested_at(workshop.organisation, workshop.site)


def suggested_at(organisation: Organisation, site: str) -> list[dict[str, str]]:
    """The directory's roles and their holders, then the members: each with an address, if one is known."""
    directory, owners = Directory(organisation.pk, site), []
    for role in directory.roles.values():
        holders = [
            {"name": holder.get("name", ""), "email": _email_in(holder.get("reach", "")), "detail": role.name}
            for holder in directory.described(role)["holders"]
        ]
        only_holder = holders[0] if len(holders) == 1 else {"name": "", "email": ""}
        owners += [{"name": role.name, "email": only_holder["email"], "detail": only_holder["name"]}, *holders]
    for member in organisation.members.select_related("user").prefetch_related("sites"):
        if not site or member.may_see(site):
            owners.append({"name": member.user.name, "email": member.user.email, "detail": member.get_role_display()})
    return owners


def holder_at(role: Role, site: str) -> dict[str, str]:
    """The site's own holder, or else one who serves every site. It is empty if there is none."""
    holder = next((each for place in (site, "") for each in role.holders.all() if each.site == place), None)
    return {"name": holder.name or role.name, "email": _email_in(holder.reach)} if holder else {}


def addresses_in(text: str) -> list[str]:
    return [address.lstrip("'.-") for address in EMAIL.findall(text)]


def _email_in(reach: str) -> str:
    return next(iter(addresses_in(reach)), "")
