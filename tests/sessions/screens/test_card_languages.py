"""Each player gets a card in the first of their languages that it has, whatever the interface's language is."""

import re

import pytest
from django.test import Client

from decks.templatetags.cards import whom
from tests.api import Room
from tests.cards import deck, scenario, whom_scenario
from tests.server.sockets import receive, socket_of

CODES = ["sw", "am", "pt", "pt-BR", "fr-CA", "prs"]
TRANSLATED = {code: {"text": f"Text-{code}."} for code in CODES} | {"so": {"text": "Text-so.", "guidance": "Hagid"}}
ORIGINAL = "Situation gift. What do you do?"


def drawn(api, **fields):
    room = Room.playing(api, deck(scenario(translations=TRANSLATED), **fields))
    room.devices[0].play("draw")
    return room


@pytest.fixture(scope="module")
def room(lasting_game_master):
    return drawn(lasting_game_master.api)


def phone_of(device, language):
    phone = Client(headers={"Accept-Language": language})
    phone.cookies["device"] = device.api.token
    return phone


@pytest.mark.parametrize(
    ("header", "text", "language", "interface"),
    [
        ("am", "Text-am.", "am", "en"),
        ("am, fr;q=0.5", "Text-am.", "am", "fr"),
        ("de, am;q=0.3, sw;q=0.8", "Text-sw.", None, "sw"),
        ("en-GB, sw;q=0.9", ORIGINAL, None, "en"),
        ("es, en;q=0.9, sw;q=0.8", ORIGINAL, "en", "es"),
        ("sw;q=0, am;q=0.1", "Text-am.", "am", "en"),
        ("sw-KE", "Text-sw.", None, "sw"),
        ("PT-br", "Text-pt-BR.", "pt-BR", "pt"),
        ("pt-MZ", "Text-pt.", None, "pt"),
        ("fr", "Text-fr-CA.", "fr-CA", "fr"),
        ("fa-AF", "Text-prs.", None, "fa-af"),
        ("prs-AF", "Text-prs.", None, "fa-af"),
        ("uk", ORIGINAL, "en", "uk"),
        ("*", ORIGINAL, None, "en"),
        ("not a header;;", ORIGINAL, None, "en"),
    ],
)
def test_a_view_follows_accept_language(db, room, header, text, language, interface):
    headers = {"Authorization": f"Bearer {room.devices[1].api.token}", "Accept-Language": header}
    answer = Client().get("/api/v1/play/", headers=headers)
    card = answer.json()["card"]
    assert (card["text"], card.get("language"), answer["Content-Language"]) == (text, language, interface)
    assert "translations" not in card


def test_a_translation_brings_no_secret_with_it(db, room):
    page = phone_of(room.devices[1], "so").get("/play/").text
    assert "Text-so." in page
    assert "Hagid" not in page


def test_a_player_picks_the_cards_language_apart_from_the_pages(db, room):
    phone = phone_of(room.devices[1], "fr")
    offered = re.findall(r'name="cards" value="([^"]+)"[^>]*>([^<]+)', phone.get("/play/").text)
    assert dict(offered) == {
        **{"en": "English", "am": "አማርኛ", "fr-CA": "Français (CA)", "prs": "دری", "pt": "Português"},
        **{"pt-BR": "Português Brasileiro", "so": "Soomaali", "sw": "Kiswahili"},
    }
    for picked, text in [("am", "Text-am."), ("<b>", "Text-am."), ("en", ORIGINAL)]:
        page = phone.post("/language/", {"cards": picked, "next": "/play/"}, follow=True).text
        assert '<html lang="fr"' in page
        assert re.search(f'lang="{"en" if text == ORIGINAL else "am"}"[^>]*>{re.escape(text)}', page)


def test_cards_in_one_language_offer_no_choice(game_master):
    assert 'name="cards"' not in phone_of(Room.playing(game_master.api).devices[0], "en").get("/play/").text


def test_a_starter_role_is_in_the_pages_language_and_an_organisations_own_is_as_typed(game_master, organisation):
    for name in ("Finance manager", "Chief cook"):
        organisation.roles.create(name=name)
    drawer = Room.playing(game_master.api, deck(whom_scenario())).devices[0]
    drawer.play("draw")
    view = Client().get(
        "/api/v1/play/", headers={"Authorization": f"Bearer {drawer.api.token}", "Accept-Language": "sw"}
    )
    assert {role["name"] for role in view.json()["directory"]} == {"Meneja wa fedha", "Chief cook"}


@pytest.mark.parametrize(
    ("text", "mark"), [("UNHCR از شما می‌پرسد", "\u200f"), ("از UNHCR بپرسید", ""), ("Not yet translated", "")]
)
def test_a_dari_text_that_opens_with_a_latin_word_still_runs_from_the_right(text, mark):
    assert whom(text, {"language": "prs"}) == mark + text


@pytest.mark.parametrize("number", ["+962 79 555 0101", "0800 123 456", "(06) 555-0101", "٠٧٩ ٥٥٥ ٠١٠١"])
def test_a_phone_number_among_arabic_words_keeps_its_groups_in_order(number):
    assert whom(f"اتصل بالرقم {number} اليوم", {"language": "ar"}) == f"اتصل بالرقم \u2066{number}\u2069 اليوم"
    assert whom(f"Call {number} today") == f"Call {number} today"


def test_other_numbers_among_arabic_words_are_left_alone():
    text = "بين 2020-2024 زاد العدد من 10 إلى 1 000 000"
    assert whom(text, {"language": "ar"}) == text


@pytest.mark.parametrize("page", ["workshops/new/", "programmes/new/"])
def test_set_up_says_which_languages_the_ticked_decks_have(game_master, page):
    both, one = {code: {"text": "Text."} for code in ("sw", "prs")}, {"sw": {"text": "Text."}}
    cards = [scenario(f"card-{n}", translations=both if n < 2 else one) for n in range(6)]
    ticked = game_master.api.post("decks/", deck(*cards), 201)["id"]
    game_master.api.post("decks/", deck(*cards, title="Not ticked", language="de"), 201)
    shown = game_master.pages.post(f"{game_master.home}{page}?game=conduct&offer", {"part": "all", "conduct": ticked})
    assert "Languages: English · Swahili · Dari (2 of 6 cards)</p>" in shown.text


def test_sockets_at_one_table_share_no_render_across_languages(server, api):
    first, second, _third = (device.api.token for device in drawn(api).devices)
    with socket_of(server, first, language="am") as socket:
        assert receive(socket)["card"]["text"] == "Text-am."
    with (
        socket_of(server, second, "/ws/page/", language="en", card_language="sw") as swahili,
        socket_of(server, second, "/ws/page/", language="en", card_language=7) as english,
    ):
        assert "Text-sw." in receive(swahili)["regions"]["main"]
        assert ORIGINAL in receive(english)["regions"]["main"]
