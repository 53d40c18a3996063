"""From a document to clauses, from a clause to a card, and back when the clause changes."""

import pytest

from decks.models import Card, Clause, Policy
from decks.policies.citing import citation
from decks.studio import drafts, publishing
from tests.cards import CLAUSE, scenario
from tests.decks.formats.making import SAMPLES
from tests.decks.importing import importer
from tests.decks.policies.making import POLICY, Word, store
from tests.decks.studio.editor import Editor, published
from tests.forms import opened

SHORT = "Staff code\n1. Take no gifts. Give none.\n2. Wear a seat\n3. Belts save lives.\n4. Carry no weapons."


def press(person, address, button, **typed):
    return person.pages.post(*opened(person.pages, address, button, **typed), follow=True)


def paste(person, text, query=""):
    sent = {"source": "pasted", "pasted": text}
    return person.pages.post(f"{person.home}policies/import/{query}", sent)["Location"]


def page_of(person, number):
    return f"{person.home}clauses/{Clause.objects.get(number=number).uid}/"


def stored():
    return list(Clause.objects.values_list("number", "text"))


def test_a_preview_is_corrected_and_cannot_be_cited_until_it_is_saved(game_master, organisation):
    preview = paste(game_master, SHORT)
    press(game_master, page_of(game_master, "1"), "Split", rest=" Give none.")
    press(game_master, page_of(game_master, "2"), "Join", text="Wear a seat belt.")
    press(game_master, page_of(game_master, "4"), "Delete")
    assert stored() == [("1", "Take no gifts."), ("1b", "Give none."), ("2", "Wear a seat belt.\nBelts save lives.")]
    assert paste(game_master, SHORT) == preview
    press(game_master, preview, "Make it a clause")
    press(game_master, preview, "Number the clauses")
    assert stored()[2:] == [("3", "Wear a seat belt.\nBelts save lives."), ("4", "Carry no weapons.")]
    assert not Clause.objects.of(organisation)

    page = press(game_master, preview, "Save the policy", title="Our code")
    assert "Clauses with no card: 4 of 4" in page.text
    assert {clause.policy.title for clause in Clause.objects.of(organisation)} == {"Our code"}


def test_a_refused_correction_keeps_what_was_typed(game_master, organisation):
    store(organisation, SHORT)
    before, stale = stored(), opened(game_master.pages, page_of(game_master, "1"), "Join")
    page = press(game_master, page_of(game_master, "1"), "Split", text="Take nothing.", rest="")
    assert "Click in the text" in page.text
    assert "Take nothing." in page.text
    press(game_master, page_of(game_master, "2"), "Delete")
    assert "no longer the one" in game_master.pages.post(*stale).text
    assert stored() == [before[0], *before[2:]]


def test_a_card_that_was_started_from_a_clause_and_left_does_not_stop_the_others(game_master, organisation):
    store(organisation, SHORT)
    press(game_master, f"{game_master.home}policies/", "Write a card 4")
    ours = organisation.decks.get()
    drafts.add_card(ours, scenario())
    game_master.pages.post(f"{game_master.home}decks/{ours.pk}/publish/")
    assert [card["text"] for card in ours.versions.get().document["cards"]] == [scenario()["text"]]
    assert ours.cards.count() == 2


def test_a_card_is_started_from_a_clause_and_covers_it_once_it_has_words(game_master, organisation):
    clauses, policies = store(organisation, SHORT), f"{game_master.home}policies/"
    press(game_master, policies, "Write a card 4")
    card = Card.objects.get(deck__organisation=organisation)
    assert (card.deck.title, card.content["clause"]["id"]) == ("Staff code", str(clauses["4"].uid))
    assert "Finish its card" in game_master.pages.get(policies).text
    Editor(game_master, card).type(text="A soldier asks for a lift.")
    page = game_master.pages.get(policies).text
    assert "no card: 3 of 4" in page
    assert "Carry no weapons." not in page
    organisation.decks.update(archived=True)
    assert "no card: 4 of 4" in game_master.pages.get(policies).text


def test_the_studio_suggests_a_clause_of_our_own_and_cites_it(game_master, organisation, outsider):
    clauses, theirs = store(organisation), store(outsider.member.organisation, SHORT)
    editor = Editor(game_master, published(game_master, scenario()).cards.get())
    saved = editor.type(text="A journalist rings you about our work.")
    assert saved.context["likeliest"][0] == clauses["4.3"]
    assert "Choose another" in editor.type(clause=str(theirs["1"].uid)).text
    assert editor.type(clause=str(clauses["4.3"].uid)).context["likeliest"] == []
    assert editor.stored["clause"]["text"].startswith("Only the Country director")
    editor.type(clause="")
    assert "clause" not in editor.stored


def test_an_edit_flags_the_cards_which_keep_their_words_until_they_are_checked(game_master, organisation):
    deck = published(game_master, scenario(clause=citation(store(organisation, SHORT)["4"])), scenario("other"))
    deck_page, card = f"{game_master.home}decks/{deck.pk}/", deck.cards.first()
    press(game_master, page_of(game_master, "4"), "Save", text="Carry no soldiers.")
    unseen = opened(game_master.pages, f"{game_master.home}policies/", "Use the new words")
    assert game_master.pages.get(deck_page).text.count("Its clause, 4, has changed.") == 1
    editor = Editor(game_master, card)
    editor.type(guidance="Refuse.")
    assert editor.stored["clause"]["text"] == "Carry no weapons."

    press(game_master, page_of(game_master, "4"), "Save", text="Carry nobody armed.")
    assert "Check it again" in game_master.pages.post(*unseen, follow=True).text
    press(game_master, editor.url, "Use the new words")
    assert editor.stored["clause"]["text"] == "Carry nobody armed."
    assert "has changed." not in game_master.pages.get(deck_page).text
    assert deck.versions.get().document["cards"][0]["clause"]["text"] == "Carry no weapons."

    assert "Its clause, 4, has been deleted." in press(game_master, page_of(game_master, "4"), "Delete").text
    assert publishing.publish(deck).document["cards"][0]["clause"]["text"] == "Carry nobody armed."


def test_a_deck_from_elsewhere_names_its_missing_policy_once(game_master):
    deck = published(game_master, scenario(clause=CLAUSE), scenario("other", clause=CLAUSE))
    assert game_master.pages.get(f"{game_master.home}decks/{deck.pk}/").text.count("not among your policies") == 1


def test_a_new_edition_keeps_the_identity_of_clauses_that_match(game_master, organisation):
    old = store(organisation, SHORT)
    deck = published(game_master, scenario(clause=citation(old["4"])))
    preview = paste(game_master, "Code 2031\n1. Be polite.\n2. Take no gifts, and give none.\n3. Carry no weapons.")
    assert "Unchanged: 1. Changed: 1. New: 1. Gone: 2." in game_master.pages.get(preview).text
    press(game_master, preview, "Replace the earlier edition")
    policy = Policy.objects.get()
    assert (policy.uid, policy.title) == (old["1"].policy.uid, "Code 2031")
    new, *kept = policy.clauses.values_list("uid", flat=True)
    assert kept == [old["1"].uid, old["4"].uid]
    assert new not in {clause.uid for clause in old.values()}
    press(game_master, f"{game_master.home}policies/", "Bring up to date")
    assert deck.cards.get().content["clause"]["number"] == "3"


def as_word(text):
    word = Word()
    for line in text.splitlines():
        word.add(line)
    return word.data


@pytest.mark.parametrize(("name", "make"), [("code.txt", str), ("code.docx", as_word)])
def test_a_policy_that_is_dropped_on_a_decks_import_is_handed_over(game_master, name, make):
    page = importer.save(game_master, make(POLICY), name)
    assert "This looks like a policy" in page.text
    assert not importer.own_decks(game_master).exists()
    preview = importer.preview(game_master, make(POLICY), name, as_policy="")["Location"]
    assert "20 clauses found" in game_master.pages.get(preview).text
    assert "This looks like a policy" not in importer.preview(game_master, make(POLICY), name, not_a_policy="on").text


@pytest.mark.parametrize("name", ["conduct.docx", "conduct-pasted.txt", "aiken.txt", "quiz.gift"])
def test_cards_are_not_taken_for_a_policy(game_master, name):
    assert "cards found" in importer.preview(game_master, (SAMPLES / name).read_bytes(), name).text
