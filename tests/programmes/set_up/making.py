from sessions.models import Programme
from tests.cards import deck, scenario


def programme_of(lead, *sites, decks=None, **given):
    """Through the API. The sites are made if they are new."""
    for name in sites:
        lead.member.organisation.sites.get_or_create(name=name)
    ids = decks or [lead.api.post("decks/", deck(scenario()), 201)["id"]]
    body = {"title": "Conduct 2027", "game": "conduct", "decks": ids, "sites": sites} | given
    return Programme.objects.get(pk=lead.api.post("programmes/", body, 201)["id"])
