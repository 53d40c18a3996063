"""Every route, tried by members who are limited to one site. A new route is tried without being named here."""

import io
import re
import zipfile
from datetime import timedelta

import lxml.html
import pytest
from django.urls import resolve
from django.utils import timezone
from pypdf import PdfReader

from decks.models import Incident
from register import signing
from register.names import Named
from reports.actions import lifecycle
from reports.models import Action
from sessions.models import Workshop
from tests.cards import deck, scenario
from tests.config.addresses import ARGUMENTS, answers, statuses
from tests.config.routes import API_ROUTES, FOR_EVERY_SITE, PAGES, SHARED_IDS
from tests.programmes import holding
from tests.programmes.every_site import limit, set_change
from tests.register.registers import list_staff

ROLES = PAGES | {name: role for name, (role, _thing) in API_ROUTES.items()}
ROUTES = [name for name, role in ROLES.items() if role != "owner"]  # an owner has no limit


def names_one_sites_thing(name):
    arguments = {API_ROUTES[name][1] if argument == "id" else argument for argument in ARGUMENTS[name]}
    return any(argument.endswith("_id") for argument in arguments - SHARED_IDS)


def token_for(name, person):
    return person.api.token if name in API_ROUTES else None


@pytest.mark.parametrize("site", ["Delta", ""])
def test_what_is_not_at_their_site_does_not_exist(ours, game_master, site):
    limit(game_master, "Coast")
    Workshop.objects.update(site=site)
    for name in filter(names_one_sites_thing, ROUTES):
        assert statuses(game_master.pages, ours.url(name), token_for(name, game_master)) == {404}, name


def test_another_sites_copy_of_a_change_does_not_exist(ours, manager):
    limit(manager, "Delta")
    copy = Action.objects.get(site__name="Coast").pk
    for name in ROUTES:
        if "action_id" in (*ARGUMENTS[name], *API_ROUTES.get(name, ())):
            url = ours.url(name, action_id=copy)
            assert statuses(manager.pages, url, token_for(name, manager)) == {404}, name


def test_their_own_site_is_open_to_them_and_what_all_sites_share_is_not(ours, game_master):
    limit(game_master, "Coast")
    Workshop.objects.update(site="Coast")
    Incident.objects.update(brought_by=game_master.member)
    for name in ROUTES:
        url = ours.url(name, token_id=game_master.member.tokens.get().pk)
        found = statuses(game_master.pages, url, token_for(name, game_master))
        assert (found == {403}) is (name in FOR_EVERY_SITE), name
        assert 404 not in found, name


def fill(site, owner, programme):
    """Gives a site one thing for each list, all with its name in their words. Returns the IDs for an address."""
    member, organisation = owner.member, owner.member.organisation
    organisation.roles.get(name="Guard").holders.create(name=f"Wei of {site}", reach=f"{site}@example.org", site=site)
    room = holding.hold(owner, programme, site, "11122", "11112", end=False)
    workshop = Workshop.objects.get(pk=room.workshop["id"])
    signing.sign(workshop, [Named(f"Amina of {site}", f"{site}-7")])
    room.end()
    workshop.pulses.create(day=30, status="open")
    earlier = holding.hold(owner, programme, site, "11122").workshop["id"]  # for a trend, and a pulse that is due
    Workshop.objects.filter(pk=earlier).update(programme=None, ended_at=timezone.now() - timedelta(days=40))
    plan = lifecycle.Plan(f"Light the gate of {site}", organisation.today() - timedelta(days=9), "", "gm@example.org")
    late, done, ownerless = (
        lifecycle.create(each, member, plan) for each in [*Workshop.objects.filter(site=site), workshop]
    )
    lifecycle.reply(late, None, f"It rains in {site}")
    lifecycle.complete(done, None, lifecycle.Evidence(f"It is lit in {site}"))
    Action.objects.filter(pk=ownerless.pk).update(owner_left=True)
    running = holding.seated(owner, programme, site, 3)
    return {
        "workshop_id": workshop.pk,
        "table_id": running.table_id,
        "action_id": done.pk,
        "row_id": workshop.register_entries.get().pk,
    }


def words_in(response):
    content = response.getvalue()
    if content.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as workbook:
            content = b" ".join(map(workbook.read, workbook.namelist()))
    return content.decode(errors="replace")


def read_everything(person, addresses):
    """Yields each route's name and words: at these addresses, and behind the first link of each shape."""
    waiting, shapes = list(addresses), set()
    for url in waiting:
        path, _, query = url.partition("?")
        name = resolve(path).url_name
        for response in answers(person.pages, url, token_for(name, person)):
            yield name, words_in(response).replace(query, "")  # its links repeat what was asked
            if response.status_code == 200 and response["Content-Type"].startswith("text/html") and response.content:
                for link in lxml.html.fromstring(response.text).xpath("//a[starts-with(@href, '/o/')]/@href"):
                    link = link.partition("#")[0]
                    shape = re.sub(r"[\da-f-]{36}|\d+|=[^&]*", "", link)
                    if shape not in shapes and link not in waiting:
                        waiting.append(link)
                    shapes.add(shape)


def test_no_page_file_or_api_answer_names_another_site(ours, owner, game_master, manager):
    cards = deck(scenario("gift", tags=["Gifts", "chs2024:9"]), scenario("driver", tags=["Safety"]))
    programme = holding.new_programme(owner, {"Ownbay": 20, "Farhill": 20, "Farlake": 9}, cards)
    owner.member.organisation.programmes.update(keeps_register=True)
    own, other = fill("Ownbay", owner, programme), fill("Farhill", owner, programme)
    list_staff(owner, "Name,Site\nOlena of Ownbay,Ownbay\nOlena of Farhill,Farhill")
    own |= {"programme_id": programme.pk, "common_id": set_change(programme, owner.member)["Ownbay"].common_id}
    elsewhere = re.compile("|".join(["farhill", "farlake", "Spring workshop", *map(str, other.values())]), re.I)

    def address(name):
        return ours.url(name, **own)

    asking = [
        f"{address(name)}?{query}"
        for name, query in [
            ("register", "site=Farhill"),
            ("register", "show=not_yet"),
            ("register", "search=of"),
            ("export-register", "site=Farhill"),
            ("export-register", f"workshop={other['workshop_id']}"),
            ("api-actions", f"workshop={other['workshop_id']}"),
            ("api-workshops", f"programme={programme.pk}"),
            ("trends", "of=site:Farhill"),
        ]
    ]
    of_lists = [name for name in ROUTES if ROLES[name] == "member" and not names_one_sites_thing(name)]
    showing_their_own = set()
    for person, addresses in [(game_master, [*map(address, ROUTES), *asking]), (manager, map(address, of_lists))]:
        leaks = set()
        for name, words in read_everything(limit(person, "Ownbay"), addresses):
            leaks |= {(name, found) for found in elsewhere.findall(words)}
            showing_their_own |= {name} if "Ownbay" in words else set()
        assert not leaks
    lists = {"workshops", "follow-up", "trends", "directory", "register", "programme", "programme-changes"}
    files = {"export-actions", "export-programme", "export-register", "api-actions", "api-programme-report"}
    assert lists | files <= showing_their_own
