import re
from types import SimpleNamespace

import pytest

from decks.assistant import translated, translating
from decks.importing import plans
from decks.studio import drafts
from tests.cards import quiz
from tests.decks.assistant.chat import preview, problems, request_on, save
from tests.decks.studio.editor import Editor

CARD = {
    "type": "scenario",
    "text": "It is late.\nWhat do you do?",
    "options": ["Wait 10 minutes", "Wait 2 hours", "Call {whom}"],
    "policy_options": [3],
}
FRENCH = {
    "text": "Il est tard.\nQue faites-vous ?",
    "options": ["Attendre 10 minutes", "Attendre 2 heures", "Appeler {whom}"],
}
LINES = {
    "text": "Il est tard.¶Que faites-vous ?",
    "option_1": "Attendre 10 minutes",
    "option_2": "Attendre 2 heures",
    "option_3": "Appeler {whom}",
}
SHAPES = [
    ("", "[{code}.{name}] {text}", ""),
    ("Voici la traduction :\n\n```\n", "[{code}.{name}] {text}", "\n```\nDites-moi si cela convient !"),
    ("### Carte 1\n\n", "- **[{code}.{name}]** {text}  ", "\n\n---\n\nBon atelier !"),
    ("", "\\[{code}.{name}\\] {text}\n", ""),
    ("", "1. `{code}.{name}`: {text}", ""),
    ("", "**[{code}.{name}]**\n{text}\n", ""),
    ("", "\u200f[{code}.{name}]\u200f {text}", ""),
    ("| Code | English | French |\n|---|---|---|\n", "| [{code}.{name}] | Something | {text} |", ""),
]


@pytest.fixture
def ours(game_master):
    deck = game_master.member.organisation.decks.create(title="Ours")
    card = drafts.add_card(deck, CARD)

    def answer(lines=LINES, shape=SHAPES[0]):
        card.refresh_from_db()
        code, (before, line, after) = translating.code_of(card), shape
        return before + "\n".join(line.format(code=code, name=name, text=text) for name, text in lines.items()) + after

    def planned(text):
        reading = translated.read(text, deck, [card], "fr", overwrite=False).reading
        return plans.plan(reading, deck, keep_faulty=False)

    url = f"{game_master.home}decks/{deck.pk}/translate/?language=fr"
    return SimpleNamespace(deck=deck, card=card, answer=answer, planned=planned, url=url)


def test_each_shape_of_answer_gives_the_same_translation(ours):
    for shape in SHAPES:
        (card,) = ours.planned(ours.answer(shape=shape)).cards
        assert card.content == CARD | {"translations": {"fr": FRENCH}, "model_translated": ["fr"]}, shape
    assert "Dites-moi" in ours.planned(ours.answer(shape=SHAPES[1])).problems[-1].message


def test_a_translation_that_could_teach_the_wrong_answer_is_left_out(ours):
    causes = [
        (LINES | {"option_3": "Appeler {qui}"}, "Option 3: {whom} must be in both"),
        (LINES | {"option_1": LINES["option_3"], "option_3": LINES["option_1"]}, "Option 1: {whom} must be in both"),
        (LINES | {"option_1": LINES["option_2"], "option_2": LINES["option_1"]}, "another order"),
        (dict(reversed(LINES.items())), "another order"),
        ({name: LINES[name] for name in ("text", "option_1")}, "cut short"),
        (LINES | {"option_4": "Partir"}, "has no “Option 4”"),
        (LINES | {"text": "Il est tard.\nQue faites-vous ?"}, "Join it to the line above"),
    ]
    for lines, cause in causes:
        (card,) = (plan := ours.planned(ours.answer(lines))).cards
        assert card.fate == "left_out", cause
        assert cause in " ".join(problem.message for problem in plan.problems)


def test_a_translation_is_marked_until_it_is_edited_or_accepted(game_master, ours):
    assert "It is late.¶What do you do?" in request_on(game_master.pages.get(ours.url))
    saved = save(game_master, ours.url, preview(game_master, ours.url, ours.answer()))
    assert "Every finished card has this translation" in game_master.pages.get(saved.url).text
    assert "Model-translated" in game_master.pages.get(f"{game_master.home}decks/{ours.deck.pk}/publish/").text
    original = Editor(game_master, ours.card)
    original.type(theme="Safety")
    assert original.stored["model_translated"] == ["fr"]
    marked = original.stored
    for act in ({"decision": "accept"}, {"option_1": "Patienter 10 minutes"}):
        ours.deck.cards.update(content=marked)
        (french := Editor(game_master, ours.card, "fr")).type(**act)
        assert "model_translated" not in french.stored


def test_a_persons_translation_is_replaced_only_where_it_is_outdated_and_only_if_ticked(game_master, ours):
    Editor(game_master, ours.card, "fr").type(text="Le soir tombe.", option_1="Patienter 10 minutes")
    Editor(game_master, ours.card).type(text="It is dawn.")
    answer = ours.answer(LINES | {"text": "C’est l’aube."})
    previewed = preview(game_master, ours.url, answer)
    assert [(each.before, each.after) for each in previewed.context["form"].outdated] == [
        ("Le soir tombe.", "C’est l’aube.")
    ]
    save(game_master, ours.url, previewed)
    options = ["Patienter 10 minutes", *FRENCH["options"][1:]]
    assert ours.deck.cards.get().content["translations"]["fr"] == {"text": "Le soir tombe.", "options": options}
    save(game_master, ours.url, preview(game_master, ours.url, answer, overwrite="on"))
    card = ours.deck.cards.get()
    assert card.content["translations"]["fr"] == {"text": "C’est l’aube.", "options": options}
    assert card.outdated_translations == []


def test_the_translation_of_an_earlier_wording_is_refused(game_master, ours):
    answer = ours.answer()
    Editor(game_master, ours.card).type(option_1="Drive on")
    previewed = preview(game_master, ours.url, answer)
    assert "has changed since the request" in problems(previewed)
    assert 'name="save"' not in previewed.text


def test_a_long_deck_goes_in_batches_until_every_card_is_translated(game_master):
    deck = game_master.member.organisation.decks.create(title="Long", kind="quiz")
    for number in range(12):
        drafts.add_card(deck, quiz(text=f"Question {number}? " + "word " * 200))
    url, sizes = f"{game_master.home}decks/{deck.pk}/translate/?language=sw", []
    for _batch in range(3):
        lines = re.findall(r"^\[.*", request_on(game_master.pages.get(url)), re.MULTILINE)
        sizes.append(sum(".text]" in line for line in lines))
        save(game_master, url, preview(game_master, url, "\n".join(lines).replace("word", "neno")))
    assert sizes == [5, 5, 2]
    assert all("neno" in card.content["translations"]["sw"]["text"] for card in deck.cards.all())
