from datetime import date

import pytest

from decks.studio import drafts, publishing
from programmes.set_up import lifecycle, workshops
from sessions.models import Programme
from tests.cards import scenario
from tests.decks.studio.editor import published
from tests.forms import opened
from tests.programmes.set_up.making import programme_of


def page_of(person, programme, part):
    return f"{person.home}programmes/{programme.pk}/{part}/"


def site_names(programme):
    return [site.name for site in programme.sites.all()]


def test_an_owner_types_sites_while_making_a_programme(owner, game_master, organisation):
    organisation.sites.create(name="Coast")
    page = f"{owner.home}programmes/new/"
    typed = {"new_sites": " Delta \r\n\r\ncoast\r\nDelta", "people": 30, "keeps_register": "on"}
    owner.pages.post(*opened(owner.pages, page, "Create the programme", **typed))
    programme = Programme.objects.get()
    assert site_names(programme) == ["Coast", "Delta"]
    assert (programme.usual_tables, programme.keeps_register) == (6, True)
    game_master.pages.post(*opened(game_master.pages, page, "Create the programme", new_sites="Hills"))
    assert (Programme.objects.count(), organisation.sites.count()) == (2, 2)


def test_a_refused_programme_keeps_what_was_typed_and_makes_no_site(owner, organisation):
    typed = {"new_sites": "Delta", "starts_on": "2027-05-01", "ends_on": "2027-04-30"}
    page = owner.pages.post(*opened(owner.pages, f"{owner.home}programmes/new/", "Create the programme", **typed))
    assert "The last day is before the first day." in page.text
    assert "Delta</textarea>" in page.text
    assert not organisation.sites.exists()


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"sites": ["Moon"]}, "sites: You have no site called “Moon”."),
        ({"starts_on": "2027-05-01", "ends_on": "2027-04-30"}, "before the first day"),
        ({"starts_on": "9999-12-31"}, "years must be from 2000 to 2199"),
    ],
)
def test_the_api_names_what_is_wrong_with_a_programme(game_master, given, said):
    body = {"title": "Conduct", "game": "conduct", "decks": [str(published(game_master, scenario()).pk)]}
    assert said in game_master.api.post("programmes/", body | given, 400)["detail"]


def test_the_menu_has_programmes_only_once_there_is_one(game_master, manager):
    assert f'href="{manager.home}programmes/' not in manager.pages.get(manager.home).text
    assert ">Programmes</a>" not in game_master.pages.get(game_master.home).text
    assert "Set up a programme" in game_master.pages.get(game_master.home).text
    programme_of(game_master)
    assert ">Programmes</a>" in manager.pages.get(manager.home).text
    manager.api.post("programmes/", {}, 403)


@pytest.mark.parametrize(
    ("title", "period", "next_title", "next_period"),
    [
        ("Conduct 2027", ("2027-01-01", "2027-12-31"), "Conduct 2028", ("2028-01-01", "2028-12-31")),
        ("Ethics 2027–2028", ("2027-09-01", "2028-06-30"), "Ethics 2028–2029", ("2028-09-01", "2029-06-30")),
        ("Safety", ("2027-01-01", "2028-06-30"), "Safety 2029", ("2029-01-01", "2030-06-30")),
    ],
)
def test_the_next_run_is_proposed_for_the_same_time_of_year(title, period, next_title, next_period):
    programme = Programme(title=title, starts_on=date.fromisoformat(period[0]), ends_on=date.fromisoformat(period[1]))
    assert lifecycle.next_title(programme) == next_title
    assert tuple(map(str, vars(lifecycle.next_period(programme)).values())) == next_period


def test_the_next_run_keeps_the_cards_unless_the_newest_are_asked_for(game_master):
    ours = published(game_master, scenario("gift"), scenario("cash"))
    first = programme_of(game_master, "Coast", decks=[str(ours.pk)])
    ours.cards.filter(key="cash").delete()
    drafts.add_card(ours, scenario("road"))
    publishing.publish(ours)
    for typed in ({"title": "Same"}, {"title": "Newest", "newest_cards": "on"}):
        game_master.pages.post(*opened(game_master.pages, page_of(game_master, first, "again"), "Create", **typed))
    same, newest = (first.later_runs.get(title=title) for title in ("Same", "Newest"))
    assert [(str(card), card.version.number) for card in same.cards.all()] == [("gift", 1), ("cash", 1)]
    assert [(str(card), card.version.number) for card in newest.cards.all()] == [("gift", 2)]
    assert (same.seed, site_names(same)) == (first.seed, ["Coast"])


def test_an_older_settings_page_keeps_a_site_that_was_added_since(game_master, organisation, programme):
    coast = organisation.sites.get(name="Coast")
    sending = opened(
        game_master.pages, page_of(game_master, programme, "settings"), "Save", title="Ours", sites=coast.pk
    )
    workshops.start_workshop(programme, organisation.sites.create(name="Hills").name)
    game_master.pages.post(*sending)
    assert (Programme.objects.get().title, site_names(programme)) == ("Ours", ["Coast", "Hills"])


def test_a_site_with_a_workshop_stays(game_master, programme):
    workshops.start_workshop(programme, "Delta")
    page = game_master.pages.post(
        *opened(game_master.pages, page_of(game_master, programme, "settings"), "Save", sites=[])
    )
    assert "Delta has a workshop in this programme" in page.text
    assert site_names(programme) == ["Coast", "Delta"]


def test_only_a_programme_with_no_workshops_or_actions_is_deleted(game_master, organisation, programme):
    def is_deleted():
        game_master.pages.post(page_of(game_master, programme, "delete"))
        return not Programme.objects.exists()

    workshop = workshops.start_workshop(programme, "Coast")
    assert not is_deleted()
    workshop.delete()
    action = programme.actions.create(site=programme.sites.first(), title="Fix", owner_name="Guard", due="2027-03-01")
    assert not is_deleted()
    action.delete()
    assert is_deleted()
    assert organisation.audit_log.get(deed="erasures.programme").subject == "Conduct 2027"
