"""A programme's workshops, played through the API."""

from accounts.models import Site
from sessions.models import Programme
from tests.api import NAMES, Room, play_scenario
from tests.cards import deck, scenario

GIFTS, SAFETY = "Gifts", "Safety"
CARDS = [  # the policy is option 2
    scenario("gift", tags=[GIFTS, "chs2024:9"]),
    scenario("driver", tags=[SAFETY, "chs2024:8", "chs2024:9"]),
]


def new_programme(person, staff, *decks, game="conduct", **settings):
    """`staff` is each site's headcount, by its name."""
    ids = [person.api.post("decks/", given, 201)["id"] for given in decks or [deck(*CARDS)]]
    body = {"title": "Conduct 2027", "game": game, "decks": ids, "settings": {"shuffle": False} | settings}
    programme = Programme.objects.get(pk=person.api.post("programmes/", body, 201)["id"])
    for name, headcount in staff.items():
        site, _ = Site.objects.get_or_create(organisation=programme.organisation, name=name, staff=headcount)
        programme.sites.add(site)
    return programme


def seated(person, programme, site, seats):
    body = {"site": site, "tables": 1}
    room = Room(person.api, person.api.post(f"programmes/{programme.pk}/workshops/", body, 201))
    for name in NAMES[:seats]:
        room.join(name)
    room.start()
    return room


def hold(person, programme, site, *cards, end=True):
    """Each of `cards` is the private answers to one card, such as "12223"."""
    room = seated(person, programme, site, max(3, *map(len, cards)))
    for answers in cards:
        play_scenario(room.devices, would=map(int, answers))
    if end:
        room.end()
    return room


def address(person, programme, page=""):
    return f"{person.home}programmes/{programme.pk}/{page}"


def report(person, programme):
    return person.api.get(f"programmes/{programme.pk}/report/")
