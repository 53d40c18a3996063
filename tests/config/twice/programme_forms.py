from programmes.set_up import workshops
from tests.config.twice.site import sends
from tests.programmes.set_up.making import programme_of


@sends("programmes/set_up/new.html")
def make_a_programme(site):
    site.twice(site.url("new-programme"), "Create the programme", new_sites="Coast")
    assert site.organisation.programmes.count() == site.organisation.sites.count() == 1


@sends("programmes/set_up/settings.html")
def add_a_site_to_a_programme(site):
    programme = programme_of(site.owner)
    site.twice(site.url("programme-settings", programme), "Save", new_sites="Coast")
    assert programme.sites.count() == 1


@sends("programmes/set_up/settings.html")
def delete_a_programme(site):
    site.twice(site.url("programme-settings", programme_of(site.owner)), "Delete the programme")
    assert site.organisation.audit_log.filter(deed="erasures.programme").count() == 1


@sends("programmes/set_up/again.html")
def run_a_programme_again(site):
    site.twice(site.url("run-programme-again", programme_of(site.owner)), "Create the next run")
    assert site.organisation.programmes.count() == 2


@sends("programmes/set_up/workshops.html")
def start_a_workshop_at_a_site(site):
    site.twice(site.url("programme-workshops", programme_of(site.owner, "Coast")), "Start a workshop")
    assert site.organisation.workshops.get().site == "Coast"


@sends("programmes/set_up/workshops.html")
def start_a_workshop_at_no_site(site):
    site.twice(site.url("programme-workshops", programme_of(site.owner)), "Start a workshop")
    assert site.organisation.workshops.get().site == ""


@sends("programmes/set_up/workshops.html")
def add_an_ended_workshop(site):
    programme, ended = programme_of(site.owner), site.ended()
    site.twice(site.url("programme-workshops", programme), "Add it to the programme", workshop=str(ended.pk))
    assert programme.workshops.get() == ended


@sends("programmes/set_up/workshops.html")
def take_a_workshop_out(site):
    programme, ended = programme_of(site.owner), site.ended()
    workshops.add_workshop(programme, ended)
    site.twice(site.url("programme-workshops", programme), "Take it out", taken_out=str(ended.pk))
    assert not programme.workshops.exists()
