import json
from hashlib import sha256

import pytest

from decks.models import Deck
from tests.decks.formats.making import EXPECTED, SAMPLES, read
from tests.decks.importing.importer import GIFT, HEADER, make_deck, own_decks, preview, save


@pytest.mark.parametrize("name", EXPECTED)
def test_every_sample(game_master, name):
    expected, data = EXPECTED[name], (SAMPLES / name).read_bytes()
    problems = preview(game_master, data, name).context["plan"].problems
    assert sorted({problem.row for problem in problems if problem.is_error}) == expected.get("error_rows", [])
    assert not own_decks(game_master).exists()
    if "cards" in expected:
        response = save(game_master, data, name)
        deck = own_decks(game_master).get()
        assert (response.url, deck.kind) == (f"{game_master.home}decks/{deck.pk}/", expected["kind"])
        for card, wanted in zip(deck.cards.all(), expected["cards"], strict=True):
            assert card.content.items() >= wanted.items()


def test_pasted_text_stays_text(game_master):
    sent = {"source": "pasted", "pasted": "<b>A gift</b>?\r\na) <i>Keep</i>\r\nb) Return\r\nc) Ask"}
    page = game_master.pages.post(f"{game_master.home}decks/import/", sent, headers={"HX-Request": "true"}).text
    assert "&lt;b&gt;A gift" in page
    assert "<i>" not in page
    assert 'value="Pasted cards"' in page


def test_importing_again_updates_by_key_and_keeps_the_rest(game_master):
    deck = make_deck(game_master, [GIFT])
    card_id = deck.cards.get().pk
    save(game_master, HEADER + "new,A lift?,Yes,No,Ask\ngift,A big gift?,Return,Keep,Ask first", deck=deck.pk)
    gift, new = deck.cards.all()
    assert (gift.pk, new.key) == (card_id, "new")
    assert gift.as_json() == GIFT | {
        "text": "A big gift?",
        "options": ["Return", "Keep", "Ask first"],
        "policy_options": [1],
        "translations": {"fr": {"text": "Un cadeau ?", "options": ["Rendre", "Garder", "Demander"]}},
    }


def test_what_no_longer_fits_an_updated_card_is_named(game_master):
    deck = make_deck(game_master, [GIFT])
    plan = preview(game_master, "Key,Text,A,B,C,D\ngift,A gift?,Keep,Sell,Ask,Share", deck=deck.pk).context["plan"]
    assert [(problem.row, problem.is_error) for problem in plan.problems] == [(2, False)] * 2
    assert "policy_options" not in plan.cards[0].content


def test_a_column_is_remapped_for_this_file_only(game_master):
    sheet = "Text,Option 1,Option 2,Option 3,Zzz\nA gift?,Keep,Return,Ask,Take none."
    remapped = {"choice-column_E": "guidance"}
    assert "guidance" in preview(game_master, sheet, **remapped).context["plan"].cards[0].content
    after_another_file = save(game_master, sheet, previewed="another", **remapped)
    assert "guidance" not in after_another_file.context["plan"].cards[0].content
    assert not own_decks(game_master).exists()


def test_an_ambiguity_blocks_saving_until_it_is_decided(game_master):
    sheet = "Question,Answer 1,Answer 2,Answer 3,Correct answer\nHow many?,3,1,2,1"
    [choice] = [choice for choice in save(game_master, sheet).context["form"].reading.choices if choice.value is None]
    assert not own_decks(game_master).exists()
    assert save(game_master, sheet, **{f"choice-{choice.name}": next(iter(choice.options))}).status_code == 302


@pytest.mark.parametrize(("fields", "keys"), [({}, ["good"]), ({"keep_faulty": "on"}, ["good", "bad"])])
def test_cards_with_errors_are_imported_only_on_request(game_master, fields, keys):
    save(game_master, HEADER + "good,A gift?,Keep,Return,Ask\nbad,A lift?,Yes,No,", title="Mine", **fields)
    assert [card.key for card in own_decks(game_master).get(title="Mine").cards.all()] == keys


def test_limits(game_master, django_assert_max_num_queries):
    assert "5 MB" in save(game_master, b"x" * 5_300_000).context["form"].non_field_errors()[0]
    with django_assert_max_num_queries(30):
        save(game_master, HEADER + "".join(f"k{n},Gift {n}?,Keep,Return,Ask\n" for n in range(2000)))
    deck = own_decks(game_master).get()
    assert "would have 2001" in save(game_master, HEADER + "more,A lift?,Yes,No,Ask", deck=deck.pk).text
    assert save(game_master, HEADER + "k7,A lift?,Yes,No,Ask", deck=deck.pk).status_code == 302
    assert deck.cards.count() == 2000


def test_only_our_own_deck_of_the_same_kind_takes_cards(game_master, outsider):
    starter = Deck.objects.create(starter_key="made-up", title="Starter")
    for deck in (make_deck(outsider, []), make_deck(game_master, [], "quiz"), starter):
        assert save(game_master, HEADER + "a,A gift?,Keep,Return,Ask", deck=deck.pk).status_code == 200
        assert not deck.cards.exists()


def test_the_address_preselects_a_deck(game_master):
    deck = make_deck(game_master, [])
    assert (
        f'value="{deck.pk}" selected' in game_master.pages.get(f"{game_master.home}decks/import/?deck={deck.pk}").text
    )


@pytest.mark.parametrize("extension", ["xlsx", "csv", "json"])
def test_an_export_imports_back_unchanged(game_master, extension):
    deck = make_deck(game_master, [GIFT])
    own_decks(game_master).update(title='../Our "deck"\n')
    response = game_master.pages.get(f"{game_master.home}decks/{deck.pk}/export.{extension}")
    assert response["Content-Disposition"] == f'attachment; filename="our-deck.{extension}"'
    plan = preview(game_master, response.content, f"deck.{extension}", deck=deck.pk).context["plan"]
    assert plan.counts == {"unchanged": 1}


def test_downloads(game_master):
    starter = Deck.objects.create(starter_key="made-up", title="Starter")
    paths = {f"{starter.pk}/export.json": 200, f"{starter.pk}/export.exe": 404}
    paths |= {"templates/quiz.xlsx": 200, "templates/quiz.exe": 404, "templates/poker.csv": 404}
    assert {path: game_master.pages.get(f"{game_master.home}decks/{path}").status_code for path in paths} == paths


def test_a_deck_opens_with_cards_that_lack_almost_everything(game_master):
    document = json.dumps({"kind": "conduct", "cards": [{"type": "wild", "text": "Where?"}, {"type": "scenario"}]})
    response = save(game_master, document, "deck.json", keep_faulty="on")
    assert game_master.pages.get(response.url).status_code == 200


def test_a_made_up_key_ignores_no_break_spaces_and_how_accents_are_composed():
    texts = ["Un café ?", "Un cafe\u0301\u00a0?", "Un café\u202f?"]
    keys = {read(f"Question,Answer\n{text},Oui").cards[0].content["key"] for text in texts}
    assert keys == {sha256("Un café ?".encode()).hexdigest()[:8]}


@pytest.mark.parametrize("stored", ["Un cafe\u0301\u00a0?", "Un café ?", "Reworded since"])
def test_a_card_with_the_key_that_release_0_1_made_is_found_again(game_master, stored):
    typed = "Un cafe\u0301\u00a0?"
    key = sha256(typed.encode()).hexdigest()[:8]
    deck = make_deck(game_master, [{"type": "scenario", "key": key, "text": stored, "options": ["A", "B", "C"]}])
    save(game_master, f"Text,Option 1,Option 2,Option 3\n{typed},Oui,Non,Merci", deck=deck.pk)
    assert [(card.key, card.content["options"][0]) for card in deck.cards.all()] == [(key, "Oui")]
