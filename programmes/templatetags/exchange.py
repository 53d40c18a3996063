from typing import Any
from uuid import UUID

from django import template
from django.conf import settings
from django.db.models import F

from accounts.models import Member, Organisation
from programmes.exchange import kits, unsent
from programmes.exchange.transfer import Transfer
from programmes.figures.findings import kit_made_for, last_kits
from programmes.models import Travelled, programmes_from_kits
from sessions.models import Programme, Workshop

register = template.Library()
register.filter(kits.came_in_a_kit)
register.filter(kit_made_for)
register.simple_tag(last_kits)


@register.simple_tag
def kits_to_play(member: Member) -> list[Programme]:
    organisation = member.organisation
    if not member.is_game_master:
        return []
    return list(programmes_from_kits(organisation).filter(ends_on__gte=organisation.today()))


@register.filter
def only_site(from_kits: list[Programme]) -> str | None:
    """A laptop whose kits are for one site is at that site."""
    names = {site.name for programme in from_kits for site in programme.sites.all()}
    return names.pop() if len(names) == 1 else None


@register.inclusion_tag("programmes/exchange/not_yet_sent.html")
def not_yet_sent(member: Member) -> dict[str, Any]:
    return {"member": member, "organisation": member.organisation, "count": _news(member)}


@register.filter
def has_news_of(member: Member, workshop: Workshop) -> bool:
    return bool(_news(member, [workshop.pk]))


def _news(member: Member, only: list[UUID] | None = None) -> int:
    """Only on a laptop that has had a kit, or has sent results before: others have nobody who waits for them."""
    if settings.IS_HOSTED or not member.is_game_master:
        return 0
    if not (_has_had_a_kit(member.organisation) or _sends_home(member.organisation)):
        return 0
    return unsent.count_changed(Transfer(member.organisation, member), only)


def _has_had_a_kit(organisation: Organisation) -> bool:
    return (
        Travelled.objects.filter(organisation=organisation, kind="programme").exclude(local_id=F("global_id")).exists()
    )


def _sends_home(organisation: Organisation) -> bool:
    with_kits = organisation.programmes.filter(last_kits__isnull=False)
    return (
        Travelled.objects.filter(organisation=organisation, kind="workshop").exclude(sent={}).exists()
        and not with_kits.exists()
    )


@register.simple_tag
def is_a_laptop() -> bool:
    return not settings.IS_HOSTED
