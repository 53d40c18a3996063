"""An organisation with one thing of each kind, so that every route has an address that leads somewhere."""

from types import SimpleNamespace

from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from accounts.members import invitations
from decks.incidents import entries, queue
from decks.models import Deck
from decks.studio import drafts, suggestions
from register import signing
from register.models import Entry
from register.names import Named
from reports.models import Action, EvidenceFile, Pulse
from sessions.models import Player, Workshop, WorkshopCard
from tests.api import Room
from tests.cards import wild
from tests.config.routes import API_ROUTES
from tests.programmes.every_site import programme_at, set_change


def all_routes(patterns=None, arguments=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        named = (*arguments, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from all_routes(entry.url_patterns, named)
        else:
            yield entry.name, named


ARGUMENTS = dict(all_routes())


def answers(client, url, token=None):
    """To a GET and to an empty POST. Neither leaves a change."""
    for send in (client.get, client.post):
        with transaction.atomic():
            response = send(url, headers={"Authorization": f"Bearer {token}"} if token else {})
            transaction.set_rollback(True)
        yield response


def statuses(client, url, token=None):
    return {
        "sign in" if response.get("Location", "").startswith("/accounts/login/") else response.status_code
        for response in answers(client, url, token)
    } - {405}


def furnish(owner):
    room = Room.playing(owner.api)
    deck = Deck.objects.get(organisation=owner.member.organisation)
    action = Action.objects.create(workshop_id=room.workshop["id"], title="Fix", owner_name="Guard", due="2027-03-01")
    evidence = EvidenceFile.objects.create(entry=action.history.create(file_name="a.txt"), content=b"done")
    Pulse.objects.create(workshop_id=room.workshop["id"], day=30, status="open")
    programme = programme_at(owner.member.organisation, "Coast")
    card = WorkshopCard.objects.get(workshop=room.workshop["id"])
    programme.cards.create(number=0, pile=card.pile, version=card.version, content=card.content)
    Workshop.objects.filter(pk=room.workshop["id"]).update(keeps_register=True)
    signing.sign(Workshop.objects.get(pk=room.workshop["id"]), [Named("Amina Yusuf", "7")])
    clause = owner.member.organisation.policies.create(title="Code").clauses.create(position=1, number="1", text="No")
    values = {
        "row_id": Entry.objects.get(workshop=room.workshop["id"]).pk,
        "programme_id": programme.pk,
        "site_id": programme.sites.get().pk,
        "common_id": set_change(programme, owner.member)["Coast"].common_id,
        "action_id": action.pk,
        "entry_id": evidence.pk,
        "picture": owner.member.organisation.pictures.create(name="gate.jpg", jpeg=b"").name,
        "day": 30,
        "card_number": 0,
        "organisation": "relief",
        "workshop_id": room.workshop["id"],
        "table_id": room.table_id,
        "deck_id": deck.pk,
        "card_id": deck.cards.get().pk,
        "import_id": deck.imports.create().pk,
        "incident_id": queue.bring_in([entries.Entry("A made-up theft.")], deck, owner.member).pk,
        "policy_id": clause.policy.uid,
        "clause_id": clause.uid,
        "card_type": "wild",
        "number": 1,
        "player_id": Player.objects.first().pk,
        "deleted_id": drafts.delete(drafts.add_card(deck, wild())).pk,
        "role_id": owner.member.organisation.roles.create(name="Guard").pk,
        "suggestion_id": suggestions.box_of(owner.member.organisation).suggestions.create(text="?").pk,
        "kind": "quiz",
        "extension": "csv",
        "member_id": owner.member.pk,
        "token_id": owner.member.tokens.get().pk,
        "invitation_id": invitations.invite(owner.member, "new@example.org", "manager")[0].pk,
    }

    def url(name, **other):
        given = values | ({"extension": "xlsx"} if name == "export-programme" else {}) | other
        given.setdefault("id", given.get(API_ROUTES.get(name, ("", ""))[1]))
        return reverse(name, kwargs={argument: given[argument] for argument in ARGUMENTS[name]})

    return SimpleNamespace(url=url, values=values, room=room, device_token=room.devices[0].api.token)
