from urllib.parse import urlsplit

import pytest

from decks.models import Card, Suggestion
from decks.studio import suggestions
from tests.forms import opened


def test_a_suggestion_needs_no_account_and_waits_until_it_is_made_a_card(game_master, outsider, client):
    inbox = f"{game_master.home}inbox/"
    link = urlsplit(game_master.pages.get(inbox).context["link"]).path
    for _tap in range(2):
        thanks = client.post(
            link,
            {"text": "The <b>fuel</b> log is short.", "options": "Ask\r\n\r\nTell whom it may concern"},
            follow=True,
        )
    assert "Thank you" in thanks.text
    assert {field.name for field in Suggestion._meta.fields} == {"id", "box", "text", "options"}
    assert "&lt;b&gt;fuel" in game_master.pages.get(inbox).text
    assert "fuel" not in outsider.pages.get(f"{outsider.home}inbox/").text
    studio = game_master.pages.post(f"{inbox}{Suggestion.objects.get().pk}/", follow=True)
    assert studio.context["card"].content["options"] == ["Ask", "Tell {whom}"]
    assert not Suggestion.objects.exists()
    game_master.pages.post(inbox)
    assert client.get(link).status_code == 404


@pytest.mark.parametrize("typed", ["a) Hire\nb) Ask", "1. Hire\r\n2. Ask", "- Hire\n- Ask", "a) Hire b) Ask"])
def test_suggested_options_lose_their_own_numbering(organisation, typed):
    suggestion = suggestions.box_of(organisation).suggestions.create(text="My cousin applied.", options=typed)
    assert suggestions.make_card(suggestion, None).content["options"] == ["Hire", "Ask"]


def test_a_fifth_option_stays_an_option_for_the_writer_to_settle(game_master, organisation):
    suggestion = suggestions.box_of(organisation).suggestions.create(text="A gift.", options="A\nB\nC\nD\nE")
    studio = game_master.pages.post(f"{game_master.home}inbox/{suggestion.pk}/", follow=True)
    assert studio.context["card"].content == {
        "type": "scenario",
        "text": "A gift.",
        "options": list("ABCDE"),
        "undecided": True,
    }
    assert "needs 3 or 4 options, not 5" in studio.text


def test_a_form_that_is_sent_again_after_it_became_a_card_adds_nothing(organisation, client):
    box = suggestions.box_of(organisation)
    sent = opened(client, f"/suggest/{box.key}/", "Send it", text="A gift.")
    client.post(*sent)
    suggestions.make_card(box.suggestions.get(), None)
    assert "Thank you" in client.post(*sent, follow=True).text
    assert not box.suggestions.exists()


@pytest.mark.parametrize(
    ("first", "sentence", "cards"), [({}, "already been made a card", 1), ({"dismiss": ""}, "no longer in the box", 0)]
)
def test_a_suggestion_that_a_colleague_has_settled_says_so(game_master, organisation, first, sentence, cards):
    address = f"{game_master.home}inbox/{suggestions.box_of(organisation).suggestions.create(text='A gift.').pk}/"
    game_master.pages.post(address, first)
    assert sentence in game_master.pages.post(address, follow=True).text
    assert Card.objects.filter(deck__organisation=organisation).count() == cards
