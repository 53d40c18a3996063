"""A bare programme, and a change for each of its sites."""

from datetime import date

from programmes import changes


def programme_at(organisation, *sites, title="Conduct 2027"):
    period = {"starts_on": date(2020, 1, 1), "ends_on": date(2090, 12, 31)}
    programme = organisation.programmes.create(title=title, game="conduct", settings={}, seed=1, **period)
    programme.sites.set(organisation.sites.get_or_create(name=name)[0] for name in sites)
    return programme


def set_change(programme, member, title="Open a gift register", due=date(2090, 3, 1)):
    """Returns each site's action by the site's name. Coast's owner is coast@example.org."""
    owners = {site.name: changes.Owner(email=f"{site.name}@example.org") for site in programme.sites.all()}
    return {action.site_name: action for action in changes.set_for_every_site(programme, member, title, due, owners)}


def limit(person, *sites):
    person.member.sites.set(person.member.organisation.sites.get_or_create(name=name)[0] for name in sites)
    vars(person.member).pop("site_names", None)
    return person
