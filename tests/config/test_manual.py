from urllib.parse import urldefrag, urljoin

import lxml.html
import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.test import Client

from config.manual import help_links, pages
from tests.config.routes import PAGES


@pytest.fixture(scope="module")
def manual():
    """Each page as it is served to someone who has not signed in, by its address."""
    addresses = ["/manual/", *(f"/manual/{file.stem}/" for file in (settings.BASE_DIR / "docs").glob("*.md"))]
    return {address: lxml.html.fromstring(Client().get(address).text) for address in addresses}


def leads_somewhere(manual, link):
    address, anchor = urldefrag(link)
    return address in manual and (not anchor or bool(manual[address].xpath("//*[@id=$anchor]", anchor=anchor)))


def test_every_members_page_has_its_part_of_the_manual():
    assert [route for route in PAGES if not help_links.place_for(route)] == []


def test_every_part_that_help_opens_exists(manual):
    assert [place for place in help_links.HELP if not leads_somewhere(manual, pages.address_of(place))] == []


def test_help_opens_the_part_about_the_page_that_it_is_on(owner):
    def help_on(path):
        return lxml.html.fromstring(owner.pages.get(owner.home + path).text).xpath("//a[.='Help']/@href")

    assert help_on("directory/") == ["/manual/writing-cards/#the-directory"]
    assert help_on("audit-log/") == ["/manual/backups/#the-audit-log"]


def test_every_link_and_picture_in_the_manual_works(manual):
    links = {urljoin(address, link) for address, page in manual.items() for link in page.xpath("//main//a/@href")}
    ours = {link for link in links if not link.startswith("https://")}
    assert "/manual/privacy/#figures" in ours
    assert [link for link in ours if not leads_somewhere(manual, link)] == []
    pictures = {source for page in manual.values() for source in page.xpath("//main//img/@src")}
    assert "/static/manual/report.webp" in pictures
    assert [source for source in pictures if not finders.find(source.removeprefix("/static/"))] == []


def test_the_contents_start_with_the_guides_and_leave_out_what_is_for_programmers(manual):
    titles = manual["/manual/"].xpath("//main//a/text()")
    assert titles[:2] == ["Game master's guide", "Manager's guide"]
    assert "Architecture" not in titles


def test_a_reader_of_another_language_is_told_that_the_manual_is_in_english(manual):
    page = lxml.html.fromstring(Client().get("/manual/rules/", headers={"Accept-Language": "ar"}).text)
    assert page.get("dir") == "rtl"
    assert page.xpath("//article/parent::*/@lang | //article/parent::*/@dir") == ["en", "ltr"]
    assert (len(page.find_class("notice")), len(manual["/manual/rules/"].find_class("notice"))) == (1, 0)


@pytest.mark.parametrize("name", ["nothing", "images", "..%2FREADME", "rules.md"])
def test_only_the_manuals_pages_are_served(client, name):
    assert client.get(f"/manual/{name}/").status_code == 404
