import io
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from accounts.directory import site_records
from accounts.members import invitations
from accounts.models import Holder, Member
from sessions.models import Table, Workshop
from tests.api import Room
from tests.forms import filled, opened
from tests.programmes.every_site import limit, programme_at, set_change
from tests.reports.actions.acting import page_of
from tests.reports.reminders.reminding import ended_workshop

DIRECTORY = "/o/relief/directory/"


def contacts():
    return set(Holder.objects.values_list("name", "reach", "site"))


def site_names(organisation):
    return [site.name for site in organisation.sites.all()]


def paste(person, rows):
    preview = person.pages.post(DIRECTORY, {"rows": f"Role\tName\tPhone\tSite\n{rows}", "preview": ""})
    if "initial-changes" in preview.text:
        person.pages.post(*filled(preview.text, DIRECTORY, "Add to the directory"))
    return preview.text


def undo(person):
    return person.pages.post(f"{DIRECTORY}undo/", {"paste": person.member.organisation.last_pastes.get().pk})


def test_stored_free_text_becomes_one_record_for_each_site(organisation, outsider):
    role, theirs = organisation.roles.create(name="Guard"), outsider.member.organisation.roles.create(name="Guard")
    typed = ["côte  nord", "Côte Nord", "Côte Nord", "", "Delta"]
    Holder.objects.bulk_create([*(Holder(role=role, site=site) for site in typed), Holder(role=theirs, site="DELTA")])
    for number, site in enumerate(["CÔTE NORD ", "Hills", ""]):
        ended_workshop(organisation, code=f"CODE{number}", site=site)
    import_module("sessions.migrations.0008_sites_from_free_text").make_records(apps, None)
    assert site_names(organisation) == ["Côte Nord", "Delta", "Hills"]
    assert site_names(theirs.organisation) == ["DELTA"]
    assert sorted(holder.site for holder in role.holders.all()) == ["", "Côte Nord", "Côte Nord", "Côte Nord", "Delta"]
    assert sorted(Workshop.objects.values_list("site", flat=True)) == ["", "Côte Nord", "Hills"]


def test_the_directory_adds_a_new_site_once_and_an_undo_takes_it_back(organisation, game_master):
    typed = {"name": "Guard", "holders-0-name": "Wei", "holders-0-site": "Coast"}
    game_master.pages.post(*opened(game_master.pages, f"{DIRECTORY}new/", "Save the role", **typed))
    assert (
        paste(game_master, "Nurse\tAmina\t1\tCOAST\nNurse\tJonas\t2\tDelta\nCook\tOlena\t3\tdelta").count("New site")
        == 2
    )
    assert {site for _name, _reach, site in contacts()} == set(site_names(organisation)) == {"Coast", "Delta"}
    undo(game_master)
    assert site_names(organisation) == ["Coast"]
    assert list(organisation.audit_log.filter(deed__startswith="sites").values_list("deed", "subject", "by")) == [
        (deed, name, "gm@example.org")
        for deed, name in [("sites.deleted", "Delta"), ("sites.added", "Delta"), ("sites.added", "Coast")]
    ]


def test_a_new_name_reaches_contacts_workshops_limits_and_the_last_paste(organisation, owner, manager, outsider):
    paste(owner, "Guard\tWei\t1\tCoast")
    room, site = Room.set_up(owner.api), organisation.sites.get()
    Workshop.objects.update(site="Coast")
    theirs = ended_workshop(outsider.member.organisation, site="Coast")
    limit(manager, "Coast")
    revision = Table.objects.get().revision
    owner.pages.post(*opened(owner.pages, page_of("site", site), "Save", name="Shore", staff="40"))
    assert contacts() == {("Wei", "1", "Shore")}
    assert manager.api.get(room.path)["site"] == "Shore"
    assert manager.api.get("sites/")["results"] == [{"id": str(site.pk), "name": "Shore", "staff": 40}]
    assert Table.objects.get().revision > revision
    assert Workshop.objects.get(pk=theirs.pk).site == "Coast"
    undo(owner)
    assert contacts() == set()


def test_a_site_that_is_in_use_stays(organisation, owner, manager):
    limit(manager, "members")
    organisation.roles.create(name="Guard").holders.create(name="Wei", site="contacts")
    invitations.invite(
        owner.member, "new@example.org", "manager", sites=site_records.named(organisation, ["invitations"])
    )
    ended_workshop(organisation, site=site_records.add(organisation, "workshops").name)
    programme = programme_at(organisation, "actions")
    set_change(programme, owner.member)
    programme.sites.set([site_records.add(organisation, "programmes")])
    for site in organisation.sites.all():
        answer = owner.pages.post(page_of("site", site), {"name": site.name, "delete": ""})
        assert f"This site cannot be deleted while it has: {site.name}." in answer.text
    owner.pages.post(*opened(owner.pages, page_of("site", site_records.add(organisation, "Lakes")), "Delete the site"))
    assert organisation.sites.count() == 6


def test_only_an_owner_adds_a_site_and_each_name_once(owner, game_master):
    added = owner.api.post("sites/", {"name": " North  Coast", "staff": 40}, 201)
    assert (added["name"], added["staff"]) == ("North Coast", 40)
    assert owner.api.post("sites/", {"name": "Delta"}, 201)["staff"] is None
    assert "already a site called “North Coast”" in str(owner.api.post("sites/", {"name": "north coast"}, 400))
    assert "already a site called “Delta”" in owner.pages.post("/o/relief/sites/", {"name": "DELTA"}).text
    owner.api.post("sites/", {"name": "Hills", "staff": -1}, 400)
    game_master.api.post("sites/", {"name": "Hills"}, 403)
    assert [site["name"] for site in game_master.api.get("sites/")["results"]] == ["Delta", "North Coast"]


def test_an_owner_limits_a_game_master_whose_projector_links_then_stop(organisation, owner, game_master):
    room, coast, page = (
        Room.set_up(owner.api),
        site_records.add(organisation, "Coast"),
        page_of("member-sites", game_master.member),
    )
    key = Table.objects.get().projector_key
    owner.pages.post(*opened(owner.pages, page, "Save", sites=coast.pk))
    game_master.api.get(room.path, 404)
    assert Table.objects.get().projector_key != key
    owner.pages.post(*opened(owner.pages, page, "Save", sites=[]))
    game_master.api.get(room.path)
    assert list(organisation.audit_log.values_list("deed", "subject")[:2]) == [
        ("members.limit_lifted", "gm@example.org"),
        ("members.limited", "gm@example.org (Coast)"),
    ]
    assert "cannot be limited" in owner.pages.post(page_of("member-sites", owner.member), {"sites": coast.pk}).text


def test_an_invitation_carries_its_limit(organisation, owner, outsider):
    typed = {"email": "outsider@example.org", "sites": site_records.add(organisation, "Coast").pk}
    assert "cannot be limited" in owner.pages.post("/o/relief/invitations/", typed | {"role": "owner"}).text
    owner.pages.post("/o/relief/invitations/", typed | {"role": "manager"})
    invitations.accept(organisation.invitations.get(), outsider.member.user)
    assert organisation.members.get(user=outsider.member.user).site_names == ["Coast"]


def test_the_command_limits_a_member_and_says_which_site_is_new(organisation):
    def add_member(*arguments):
        call_command("add_member", "relief", "wei@example.org", *arguments, stdout=(said := io.StringIO()))
        return said.getvalue()

    site_records.add(organisation, "Coast")
    assert "The site Delta is new" in add_member("--role=manager", "--site=coast", "--site=Delta")
    assert "limited to: Coast, Delta." in add_member("--role=game_master")
    with pytest.raises(CommandError, match="cannot be limited"):
        add_member("--role=owner", "--site=Hills")
    assert (Member.objects.get().role, site_names(organisation)) == ("game_master", ["Coast", "Delta"])
    add_member("--role=owner")
    assert not Member.objects.get().sites.exists()


class TestALimitedGameMaster:
    OTHERS = {("Wei", "1", ""), ("Olena", "2", "Delta")}

    @pytest.fixture(autouse=True)
    def role(self, owner, game_master):
        paste(owner, "Guard\tWei\t1\nGuard\tOlena\t2\tDelta")
        limit(game_master, "Coast")
        return owner.member.organisation.roles.get()

    def test_pastes_and_undoes_at_their_own_site_alone(self, game_master):
        undo(game_master)
        assert "Row 2: Give one of your sites: Coast." in paste(game_master, "Guard\tOlena\t9\tDelta")
        game_master.pages.post(DIRECTORY, {"rows": "Guard\tOlena\t9\tDelta"})
        assert contacts() == self.OTHERS
        paste(game_master, "Guard\tWei\t7")
        game_master.pages.post(DIRECTORY, {"rows": "Guard\tOlena\t8"})
        assert contacts() == {*self.OTHERS, ("Wei", "7", "Coast"), ("Olena", "8", "Coast")}
        undo(game_master)
        assert contacts() == {*self.OTHERS, ("Wei", "7", "Coast")}

    def test_cannot_undo_a_contact_that_has_moved_to_another_site(self, game_master):
        paste(game_master, "Guard\tAmina\t3")
        paste(game_master, "Guard\tAmina\t4")
        Holder.objects.filter(name="Amina").update(site="Delta")
        undo(game_master)
        assert ("Amina", "4", "Delta") in contacts()

    def test_reads_shared_contacts_and_edits_only_their_own(self, game_master, role):
        page = page_of("role", role)
        assert "Wei" in game_master.pages.get(page).text
        refused = game_master.pages.post(
            *opened(game_master.pages, page, "Save the role", **{"holders-0-name": "Amina", "holders-0-site": "Delta"})
        )
        assert "Give one of your sites: Coast." in refused.text
        typed = {"name": "Cook", "holders-0-name": "Amina"}
        game_master.pages.post(*opened(game_master.pages, page, "Save the role", **typed))
        for holder in Holder.objects.exclude(site="Coast"):
            typed = {"holders-0-id": holder.pk, "holders-0-DELETE": "on"}
            game_master.pages.post(*opened(game_master.pages, page, "Save the role", **typed))
        assert game_master.pages.post(page, {"delete": ""}).status_code == 403
        assert contacts() == {*self.OTHERS, ("Amina", "", "Coast")}
        assert role.organisation.roles.get().name == "Guard"
