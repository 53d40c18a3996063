import pytest

from accounts.models import Organisation
from tests.forms import filled, opened
from tests.reports.actions.acting import ended_workshop, page_of


@pytest.fixture
def settings_page(owner):
    return lambda **typed: opened(owner.pages, f"{owner.home}organisation/", "Save the settings", **typed)


def stored():
    return Organisation.objects.values_list("name", "minimum_group").get(slug="relief")


def test_edits_to_different_fields_are_both_kept(owner, settings_page):
    one, other = settings_page(name="Delta Aid"), settings_page(minimum_group="7")
    assert [owner.pages.post(*form).status_code for form in (one, other)] == [302, 302]
    assert stored() == ("Delta Aid", 7)


def test_an_older_page_asks_before_it_replaces_a_newer_value(owner, settings_page):
    older = settings_page(name="Coast Aid")
    owner.pages.post(*settings_page(name="Delta Aid", minimum_group="7"))
    asked = owner.pages.post(*older).text
    assert "Someone has changed this to “Delta Aid”" in asked
    assert stored() == ("Delta Aid", 7)
    owner.pages.post(*filled(asked, older[0], "Save the settings"))
    assert stored() == ("Coast Aid", 7)


def test_the_same_edit_from_two_pages_is_no_clash(owner, settings_page):
    assert [owner.pages.post(*form).status_code for form in [settings_page(name="Delta Aid") for _ in "ab"]] == [
        302
    ] * 2


def test_a_browsers_line_ends_are_no_change_of_a_summary(owner):
    workshop = ended_workshop(owner)
    owner.pages.post(page_of("report", workshop), {"summary": "One.\nTwo."})
    address, values = opened(owner.pages, page_of("report-findings", workshop), "Save the summary", summary="Three.")
    assert owner.pages.post(address, values | {"initial-summary": "One.\r\nTwo."}).status_code == 302
    assert "changed this to “Three.”" in owner.pages.post(address, values | {"summary": "Four."}).text
