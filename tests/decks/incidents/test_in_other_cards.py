"""An incident's words and names, in a card that was not written on that incident's screen."""

import lxml.html
import pytest
from django.urls import reverse

from decks.models import Card, Incident
from decks.studio.identifying.in_cards import Checker
from tests.cards import deck, scenario
from tests.conftest import person
from tests.decks.importing import importer
from tests.decks.incidents.made_up_log import STORIES, as_csv, rows
from tests.decks.studio.editor import Editor, published

PASSAGE = "the team was still on the road two hours after dark"
RULE = "Nobody may drive after dark without calling the base first"


@pytest.fixture(autouse=True)
def first(game_master):
    """The first incident's address."""
    table = [*rows(RULE), ["16", "", "", "", "Chebet lost the key to the safe. Poachers were blamed.", ""]]
    return game_master.pages.post(f"{game_master.home}decks/incidents/", {"pasted": as_csv(table, "\t").decode()}).url


def marked(page):
    return [mark.text_content() for mark in lxml.html.fromstring(page.text).iter("mark")]


def test_what_is_found(game_master):
    checker = Checker.of(game_master.member)

    def found(**texts):
        return [sighting.clue.words for sighting in checker.sightings(texts)]

    assert found(guidance=f"Once, {PASSAGE}. Why?") == [PASSAGE]
    assert found(guidance="THE TEAM was still\non the road.") == ["THE TEAM was still", "on the road"]
    assert found(guidance="The team was still on the way.") == []
    nearly = "The warehouse fire exit was found locked during a night shift"
    assert found(text=f"You arrive. {nearly}. What do you do?") == [nearly]
    assert found(text="Wanjiru waits. You ask Okello, and then Chebet.") == ["Wanjiru", "Okello", "Chebet"]
    assert found(text="Poachers stop you. Supplier and driver argue.") == []
    assert found(clause={"text": f"{RULE} in Lokori."}) == []


def test_retold_cards_and_starter_cards_get_no_warning_from_the_log(game_master):
    checker = Checker.of(game_master.member)
    starters = Card.objects.filter(deck__starter_key="conduct-short").values_list("content", flat=True)
    assert starters
    assert checker.sightings_in_all([*starters, *({"text": retold} for _account, retold in STORIES)]) == []


def test_words_pasted_into_the_studio_are_published_only_after_a_warning(game_master):
    ours = published(game_master, scenario())
    editor, review = Editor(game_master, ours.cards.get()), f"{game_master.home}decks/{ours.pk}/publish/"
    assert marked(editor.type(text="You wait for Okello.", guidance=f"Once, {PASSAGE}.")) == ["Okello", PASSAGE]
    assert marked(game_master.pages.post(review)) == ["Okello", PASSAGE]
    assert ours.versions.count() == 1
    for words in ("Okello", PASSAGE):
        game_master.pages.post(
            reverse("settle-in-card", args=[ours.organisation.slug, editor.card.pk]), {"replace": words}
        )
    game_master.pages.post(review)
    (card,) = ours.versions.get(number=2).document["cards"]
    assert (card["text"], card["guidance"]) == ("You wait for someone.", "Once, […].")


def test_another_incidents_screen_an_import_and_the_api_warn_too(game_master, first):
    text = f"Once, {PASSAGE}. You are the driver, and it is late. What do you do?"
    assert marked(game_master.pages.post(first, {"text": text})) == [PASSAGE]
    assert Incident.objects.count() == 16
    sheet = as_csv([["Situation", "A", "B", "C", "Answer"], [text, "Stop", "Go on", "Call", "C"]])
    assert marked(importer.preview(game_master, sheet)) == [PASSAGE]
    (warning,) = game_master.api.post("decks/", deck(scenario(text=text)), 201)["warnings"]
    assert (warning["kind"], warning["words"]) == ("incident", PASSAGE)


def test_a_warning_confirms_no_guess_of_someone_who_may_not_read_the_incident(owner, outsider):
    colleague = person(owner.member.organisation, "colleague@example.org", "game_master")
    guess = {"text": f"You hear from Okello that, once, {PASSAGE}. You are the driver, and it is late. What do you do?"}
    assert [len(Checker.of(each.member).sightings(guess)) for each in (owner, colleague, outsider)] == [2, 0, 0]
