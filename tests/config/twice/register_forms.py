from register import signing
from register.models import Entry, Periods, StaffMember
from register.names import Named
from sessions.models import Workshop
from tests.api import Room
from tests.config.twice.site import sends
from tests.forms import filled


def with_a_register(site):
    room = Room.set_up(site.owner.api)
    Workshop.objects.filter(pk=room.workshop["id"]).update(keeps_register=True)
    return room, Workshop.objects.get(pk=room.workshop["id"])


@sends("register/sign.html")
def sign_the_register(site):
    room, workshop = with_a_register(site)
    site.twice("/play/register/", "Sign", site.browser_of(device=room.join("Amina").api.token), name="Amina Yusuf")
    assert workshop.register_entries.count() == 1


@sends("register/add.html")
def add_names_from_paper(site):
    workshop = with_a_register(site)[1]
    site.twice(site.url("add-to-register", workshop), "Add the names", rows="Amina Yusuf\nJonas Berg, 7")
    assert workshop.register_entries.count() == 2


@sends("register/person.html")
def erase_a_person(site):
    workshop = with_a_register(site)[1]
    signing.sign(workshop, [Named("Amina Yusuf")])
    page = site.url("register-person", Entry.objects.get(workshop=workshop))
    site.twice(f"{page}?workshop={workshop.pk}", "Erase this person")
    assert site.organisation.audit_log.filter(deed="erasures.person").count() == 1


@sends("register/staff_preview.html")
def save_a_staff_list(site):
    page = site.url("staff-list")
    address, values = site.form(page, "Check the list", rows="Amina Yusuf\t7\tCoast")
    site.both(site.browser, *filled(site.browser.post(address, data=values).text, page, "Save the staff list"))
    assert (site.organisation.staff_list.count(), site.organisation.sites.count()) == (1, 1)


@sends("register/staff_list.html")
def erase_the_staff_list(site):
    StaffMember.of(Named("Amina Yusuf"), organisation=site.organisation, listed_on="2027-01-01").save()
    site.twice(site.url("staff-list"), "Erase the staff list")
    assert site.organisation.audit_log.filter(deed="erasures.staff_list").count() == 1


@sends("register/periods.html")
def set_the_registers_periods(site):
    site.twice(site.url("register-periods"), "Save", kept_for="36")
    assert Periods.objects.get(organisation=site.organisation).kept_for == 36
