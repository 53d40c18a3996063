"""An organisation's sites. Holders and workshops store a site's name, so every change to a name comes through here."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit
from accounts.directory.lookup import same_name, spelt_as_in
from accounts.models import Deed, Holder, Member, Organisation, Site

LONGEST_NAME = 100
MOST_STAFF = 1_000_000

site_renamed = Signal()  # with `site` and the name that it `was`, inside the transaction
finding_uses = Signal()  # with `site`. A receiver returns a list of what it has there, in words.


def named(organisation: Organisation, names: Iterable[str], by: Member | None = None) -> list[Site]:
    """The site that each name means, in any case or spacing. One that the organisation lacks is added."""
    with organisation.changing_directory():
        known, found, added = {same_name(site.name): site for site in organisation.sites.all()}, [], []
        for name in dict.fromkeys(names):
            if same_name(name) not in known:
                known[same_name(name)] = Site(organisation=organisation, name=_tidied(name))
                added.append(known[same_name(name)])
            found.append(known[same_name(name)])
        Site.objects.bulk_create(added)
        audit.record_each(organisation, by, Deed.SITE_ADDED, [site.name for site in added])
        return list(dict.fromkeys(found))


def on_saving_holder(instance: Holder, **signal: Any) -> None:
    """However a holder is saved, its site has a record."""
    if instance.site:
        instance.site = named(instance.role.organisation, [instance.site])[0].name


def add(organisation: Organisation, name: str, staff: int | None = None, by: Member | None = None) -> Site:
    with organisation.changing_directory():
        site = Site(organisation=organisation)
        _store(site, name, staff)
        audit.record(organisation, by, Deed.SITE_ADDED, _in_words(site))
        return site


def change(site: Site, name: str, staff: int | None, by: Member | None) -> None:
    with site.organisation.changing_directory():
        site.refresh_from_db()
        was, before = site.name, _in_words(site)
        _store(site, name, staff)
        if site.name != was:
            _holders_at(site.organisation, was).update(site=site.name)
            _rename_in_the_last_paste(site, was)
            site_renamed.send(Site, site=site, was=was)
        if _in_words(site) != before:
            audit.record(site.organisation, by, Deed.SITE_CHANGED, f"{before} → {_in_words(site)}")


def delete(site: Site, by: Member | None) -> None:
    """Only if it is unused: a member whose last site went would see every site."""
    with site.organisation.changing_directory():
        if uses := uses_of(site):
            raise ValidationError(why_it_stays(uses))
        audit.record(site.organisation, by, Deed.SITE_DELETED, site.name)
        site.delete()


def uses_of(site: Site) -> list[str]:
    own = {
        _("contacts"): _holders_at(site.organisation, site.name),
        _("members"): site.members.all(),
        _("invitations"): site.invitations.filter(expires_at__gt=timezone.now()),
    }
    elsewhere = [words for _receiver, found in finding_uses.send(Site, site=site) for words in found or ()]
    return [*(words for words, rows in own.items() if rows.exists()), *elsewhere]


def why_it_stays(uses: list[str]) -> str:
    return _("This site cannot be deleted while it has: %(uses)s.") % {"uses": ", ".join(uses)}


def own_site(limit: list[str], typed: str) -> str:
    """Which of a limited member's sites they mean. A member who has only one need not name it."""
    if site := (spelt_as_in(limit, typed) if typed or len(limit) > 1 else limit[0]):
        return site
    raise ValidationError(_("Give one of your sites: %(sites)s.") % {"sites": ", ".join(limit)})


def _store(site: Site, name: str, staff: int | None) -> None:
    if taken := spelt_as_in(site.organisation.sites.exclude(pk=site.pk).values_list("name", flat=True), name):
        raise ValidationError({"name": _("There is already a site called “%(name)s”.") % {"name": taken}})
    site.name, site.staff = _tidied(name), staff
    site.save()


def _tidied(typed: str) -> str:
    if not 0 < len(name := " ".join(typed.split())) <= LONGEST_NAME:
        raise ValidationError({"name": _("A site's name has 1 to %(most)d characters.") % {"most": LONGEST_NAME}})
    return name


def _holders_at(organisation: Organisation, name: str) -> QuerySet[Holder]:
    return Holder.objects.filter(role__organisation=organisation, site=name)


def _rename_in_the_last_paste(site: Site, was: str) -> None:
    """Or undoing it would bring the old name back."""
    for paste in site.organisation.last_pastes.all():
        for holder in (holder for role in paste.changes for holder in role["holders"]):
            for details in filter(None, [holder["before"], holder["after"]]):
                if details["site"] == was:
                    details["site"] = site.name
        paste.save(update_fields=["changes"])


def _in_words(site: Site) -> str:
    return site.name if site.staff is None else f"{site.name} ({site.staff})"
