import json
from pathlib import Path

import pytest

import decks
from decks.studio import drafts, suggestions
from decks.studio.identifying import clues_in, known_names
from decks.studio.identifying.clues import replaced
from decks.studio.identifying.in_cards import Checker
from decks.studio.identifying.names import Names
from register.models import StaffMember
from register.names import Named
from tests.cards import CLAUSE, deck, quiz, scenario
from tests.decks.studio.editor import Editor, published
from tests.forms import filled, opened

NAMES = Names(
    [
        "Amina Yusuf",
        "NÚÑEZ, Tomás",
        "Grace Banks",
        "Duty officer",
        "خديجة الحداد",
        "Will Young",
        "Lee Read",
        "Ana del Río",
        "صعب",
    ],
    ["Mercy Corps"],
)
REPLACED = {
    "Amina Yusuf asks you. You like amina yusuf.": "A colleague asks you. You like a colleague.",
    "You tell Dr. Yusuf about Amina's car.": "You tell a colleague about a colleague's car.",
    "Ves a tomas y a la Sra. Nunez en el coche.": "Ves a un colega y a un colega en el coche.",
    "You ask Grace. Grace is what you need.": "You ask a colleague. Grace is what you need.",
    "Yesterday Jean-Paul de la Tour met J. Okello.": "Yesterday someone met someone.",
    "Vous voyez Moussa DIALLO le 1er mars 2024.": "Vous voyez quelqu’un un jour.",
    "أعطى السائق المفتاح لخديجة ثم غادر": "أعطى السائق المفتاح لزميل ثم غادر",
    "طلب محمد عبد الله المال يوم ١٢ آذار ٢٠٢٤": "طلب شخص ما المال ذات يوم",
    "Call +254 (0)712 345 678 or write to a.b@example.org.": "Call [phone number] or write to [email].",
    "اتصل على ٠٧٩١٢٣٤٥٦٧ الآن": "اتصل على [رقم هاتف] الآن",
    "On 12/03/2024 the truck KBX 123A was at 14 Mango Road.": "One day the truck [number plate] was at [address].",
    "the guard says yusuf left": "the guard says a colleague left",
    "You saw mr yusuf in DK-4821-BC.": "You saw a colleague in [number plate].",
    "جاء أبو نضال مع السيد قحطان": "جاء شخص ما مع شخص ما",
    "Elle habite au 12 rue des Lilas.": "Elle habite au [adresse].",
    "Vive en la calle Mayor 14 con su hija.": "Vive en la [dirección] con su hija.",
}
HARMLESS = [
    "Will you tell the Country Director or the Duty officer? The young guard banks on it.",
    "Mercy Corps follows the Core Humanitarian Standard and ISO 9001 in South Sudan.",
    "It cost USD 1 250 000 in 2019-2020, or 12.500.000 francs, and 3 may fail in March 2024.",
    "See https://example.org/2024/03/12/1234567890 and clause 4.2.1.",
    "Read what she wrote. Ella lee cerca del río.",
    "هذا قرار صعب",
    "Mountain Communities: Hard Choices",
    "ذهب الحداد إلى السوق على أمل أن يجد عملا",
]


def words(sightings):
    return [sighting.clue.words for sighting in sightings]


def listed(page):
    return words(placed.sighting for placed in page.context["identifying"])


def test_each_kind_of_clue_is_replaced_in_the_language_of_its_text():
    assert {text: replaced(text, clues_in(text, NAMES)) for text in REPLACED} == REPLACED
    assert clues_in("Unamwona Amina.", NAMES, "sw")[0].replacement == "[…]"


def test_jobs_places_amounts_and_names_that_are_everyday_words_are_no_clues():
    assert [clue for text in HARMLESS for clue in clues_in(text, NAMES)] == []


def test_no_starter_scenario_or_dilemma_raises_an_alarm_in_any_language():
    starters = [json.loads(path.read_bytes()) for path in Path(decks.__file__).parent.glob("starter/[cd]*.json")]
    assert len(starters) == 6
    assert Checker(Names()).sightings_in_all(card for starter in starters for card in starter["cards"]) == []


def test_every_text_of_a_card_is_read():
    planted = "We met Amina."
    fields = ["text", "guidance", "discussion", "contact_role", "source", "content_note", "picture_description"]
    cards = [scenario(**{name: planted}) for name in fields] + [quiz(answer=planted), quiz(clues=["A", planted])]
    cards += [scenario(tags=[planted]), scenario(clause=CLAUSE | {"text": planted})]
    cards.append(scenario(translations={"fr": {"options": ["A", planted]}}))
    assert [words(Checker(NAMES).sightings(card)) for card in cards] == [["Amina"]] * 12


def test_a_member_who_is_limited_to_sites_cannot_test_another_sites_names(game_master):
    organisation = game_master.member.organisation
    role = organisation.roles.create(name="Guard")
    for site, holder, staff in (("Coast", "Okello", "Wanjiru"), ("Delta", "Tendai", "Farai")):
        role.holders.create(name=holder, site=site)
        place = organisation.sites.get_or_create(name=site)[0]
        StaffMember.of(Named(staff), organisation=organisation, site=place, listed_on="2027-01-01").save()
    game_master.member.user.name = "Olena"
    game_master.member.user.save()
    text = "You see Okello, Wanjiru, Tendai, Farai and Olena."
    assert len(clues_in(text, known_names(organisation))) == 5

    game_master.member.sites.set([organisation.sites.get(name="Coast")])
    answer = game_master.api.post("decks/", deck(scenario(text=text)), 201)
    assert [warning["words"] for warning in answer["warnings"]] == ["Okello", "Wanjiru", "Olena"]
    assert listed(game_master.pages.get(f"{game_master.home}decks/{answer['id']}/")) == ["Okello", "Wanjiru", "Olena"]
    page = Editor(game_master, organisation.decks.get().cards.get()).opened.text
    assert ('data-identifying="Wanjiru"' in page, 'data-identifying="Farai"' in page) == (True, False)


def test_the_api_publishes_as_before_and_says_where_each_clue_is(game_master):
    card = scenario(translations={"fr": {"guidance": "Appelez le 06 12 34 56 78."}})
    answer = game_master.api.post("decks/", deck(card, title="About Tendai Moyo"), 201)
    assert answer["warnings"] == [
        {"card": None, "field": "title", "language": None, "kind": "name", "words": "Tendai Moyo"},
        {"card": "gift", "field": "guidance", "language": "fr", "kind": "phone", "words": "06 12 34 56 78"},
    ]
    assert game_master.api.get(f"decks/{answer['id']}/")["cards"] == [card]
    assert "warnings" not in game_master.api.post("decks/", deck(scenario()), 201)


@pytest.fixture
def planted(game_master):
    ours = game_master.member.organisation.decks.create(title="Ours", description="Told by Farai Ncube.")
    french = {"fr": {"text": "Vous voyez Tendai Moyo dans la cour."}}
    drafts.add_card(ours, scenario(text="You see Tendai Moyo in the yard.", translations=french))
    return ours, f"{game_master.home}decks/{ours.pk}/publish/"


def test_the_review_publishes_a_name_only_when_its_author_has_seen_this_draft(game_master, planted):
    ours, review = planted
    assert listed(game_master.pages.get(review)) == ["Farai Ncube", "Tendai Moyo", "Tendai Moyo"]
    address, values = opened(game_master.pages, review, "Publish", once="")
    seen = values["reviewed"]
    assert "Nothing was published" in game_master.pages.post(address, values).text
    game_master.pages.post(review)
    drafts.add_card(ours, scenario("later", text="You call Rudo Dube."))
    game_master.pages.post(review, {"seen": seen})
    assert not ours.versions.exists()
    address, values = opened(game_master.pages, review, "Publish")
    game_master.pages.post(address, values | {"seen": values["reviewed"]})
    assert ours.versions.count() == 1


def test_one_click_replaces_a_name_in_every_language_and_outdates_no_translation(game_master, planted):
    ours, review = planted
    for _name in range(2):
        assert game_master.pages.post(*opened(game_master.pages, review, "Replace with")).url == review
    game_master.pages.post(*opened(game_master.pages, review, "Publish"))
    version = ours.versions.get()
    (card,) = version.document["cards"]
    assert (version.document["description"], card["text"]) == ("Told by someone.", "You see someone in the yard.")
    assert card["translations"] == {"fr": {"text": "Vous voyez quelqu’un dans la cour."}}
    assert version.outdated_translations == {}


def test_an_import_warns_and_stores_no_name_that_was_ticked(game_master):
    url, pasted = (
        f"{game_master.home}decks/import/",
        "1. You see Tendai Moyo. What now?\na) Go\n*b) Stay\nc) Call Rudo Dube",
    )
    page = game_master.pages.post(url, {"source": "pasted", "pasted": pasted})
    assert words(page.context["form"].sightings) == ["Tendai Moyo", "Rudo Dube"]
    game_master.pages.post(*filled(page.text, url, "[name=save]", replace=["Tendai Moyo"]))
    ours = game_master.member.organisation.decks.get()
    assert ours.cards.get().content["text"] == "You see someone. What now?"
    assert "Moyo" not in str(ours.imports.get().cards)
    assert listed(game_master.pages.get(f"{game_master.home}decks/{ours.pk}/")) == ["Rudo Dube"]


def test_a_suggestion_is_warned_of_in_the_box_and_not_to_its_anonymous_author(game_master, client):
    box, inbox = suggestions.box_of(game_master.member.organisation), f"{game_master.home}inbox/"
    assert "may identify" not in client.post(f"/suggest/{box.key}/", {"text": "I saw Rudo Dube."}, follow=True).text
    assert 'name="replace" value="Rudo Dube"' in game_master.pages.get(inbox).text
    game_master.pages.post(*opened(game_master.pages, inbox, "Make it a card", replace=["Rudo Dube"]))
    assert box.organisation.decks.get().cards.get().content["text"] == "I saw someone."


def test_the_sensitive_mark_is_proposed_until_the_card_is_marked_or_published(game_master):
    ours = published(game_master, scenario("old", text="You are offered a bribe."))
    card = drafts.add_card(ours, scenario(text="Une collègue dit qu’elle est harcelée."))
    page = f"{game_master.home}decks/{ours.pk}/"
    assert game_master.pages.get(page).context["maybe_sensitive"] == [card]
    assert "Mark it as sensitive" in Editor(game_master, card).opened.text
    game_master.pages.post(*opened(game_master.pages, page, "Mark it as sensitive"))
    assert [each.content.get("sensitive") for each in ours.cards.all()] == [None, True]
