from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from decks.assistant import drafted
from decks.assistant.drafting import reference
from decks.formats.exports import export
from decks.importing import plans
from decks.policies.citing import citation
from decks.studio import drafts
from tests.cards import deck, scenario
from tests.decks.assistant.chat import preview, problems, request_on, save
from tests.decks.formats.making import read
from tests.decks.studio.editor import Editor
from tests.forms import opened

ANSWERS = Path(__file__).parent / "answers"
HAMPER = "A supplier leaves a hamper at your desk. What do you do?"
COMPLETED = {
    "type": "scenario",
    "text": HAMPER,
    "options": ["Keep it", "Send it back", "Ask {whom}"],
    "policy_options": [2],
    "guidance": "A gift can look like a debt.",
    "discussion": "What makes it hard to refuse?",
    "contact_role": "Finance manager",
    "model_written": True,
}
INVENTED = {
    "type": "scenario",
    "text": "Your cousin bids for our tender. What do you do?",
    "options": ["Score the bids anyway", "Ask her to withdraw", "Step aside"],
    "policy_options": [3],
    "guidance": "Others cannot see that you are fair.",
    "discussion": "Who counts as family?",
    "model_written": True,
}


@pytest.fixture
def ours(game_master):
    organisation = game_master.member.organisation
    policy = organisation.policies.create(title="Made-up code")
    gifts = policy.clauses.create(position=1, number="4.2", text="Every hamper is returned.")
    family = policy.clauses.create(position=2, number="5.1", text="Nobody scores a relative's bid.")
    made = organisation.decks.create(title="Ours")
    card = drafts.add_card(made, {"type": "scenario", "text": HAMPER, "clause": citation(gifts), "undecided": True})

    def answer(name="plain"):
        text = (ANSWERS / f"{name}.txt").read_text(encoding="utf-8")
        return text.replace("SITUATION", reference(card)).replace("CLAUSE", reference(family))

    url, page = f"{game_master.home}decks/draft/?deck={made.pk}", f"{game_master.home}decks/{made.pk}/"
    expected = [COMPLETED | {"clause": citation(gifts)}, INVENTED | {"clause": citation(family)}]
    return SimpleNamespace(deck=made, card=card, family=family, answer=answer, url=url, page=page, expected=expected)


def contents(ours):
    return [card.content for card in ours.deck.cards.all()]


def test_each_shape_of_answer_gives_the_same_two_cards_and_its_chatter_is_named(ours):
    chatter = {"bold-and-chatter": "Would you like", "fences-and-notes": "few notes", "table": "I hope this helps"}
    for path in sorted(ANSWERS.glob("*.txt")):
        reading = drafted.read(ours.answer(path.stem), ours.deck, [ours.card], [ours.family])
        plan = plans.plan(reading, ours.deck, keep_faulty=True)
        assert [card.content for card in plan.cards] == ours.expected, path.stem
        assert [card.fate for card in plan.cards] == ["updated", "new"], path.stem
        assert chatter.get(path.stem, "") in " ".join(problem.message for problem in plan.problems), path.stem


def test_a_title_that_the_assistant_gave_a_card_is_named_and_not_joined_to_its_situation(ours):
    answer = ours.answer("bold-and-chatter").replace("Card 1", "Card 1 – The hamper").replace("Card 2", "Card 2: Kin")
    reading = drafted.read(answer, ours.deck, [ours.card], [ours.family])
    assert [card.content["text"] for card in reading.cards] == [HAMPER, INVENTED["text"]]
    said = " ".join(problem.message for problem in reading.problems)
    assert "“Kin” is not part of a card" in said
    assert "reworded" not in said


def test_the_request_has_the_guide_and_what_was_chosen_and_reads_no_incident(game_master, ours):
    drafts.add_card(ours.deck, scenario("finished"))
    with CaptureQueriesContext(connection) as queries:
        request = request_on(preview(game_master, ours.url, "", clauses=[ours.family.uid]))
    for words in (HAMPER, "Every hamper is returned.", "Nobody scores a relative's bid.", "decent, tired colleague"):
        assert words in request
    assert "finished" not in request
    assert not [query for query in queries if "decks_incident" in query["sql"]]


def test_a_name_in_the_request_is_warned_of_and_one_tick_replaces_it(game_master, ours):
    drafts.add_card(ours.deck, {"type": "scenario", "text": "You see Tendai Moyo take fuel."})
    assert [each.clue.words for each in game_master.pages.get(ours.url).context["form"].in_request] == ["Tendai Moyo"]
    request = request_on(preview(game_master, ours.url, "", replace=["Tendai Moyo"]))
    assert "You see someone take fuel." in request
    assert "Moyo" not in request


def test_an_answer_is_previewed_saved_and_undone(game_master, ours):
    before, previewed = contents(ours), preview(game_master, ours.url, ours.answer())
    assert contents(ours) == before
    assert save(game_master, ours.url, previewed).url == ours.page
    assert contents(ours) == ours.expected
    assert ours.deck.cards.first().pk == ours.card.pk
    game_master.pages.post(f"{ours.page}imports/{ours.deck.imports.get().pk}/")
    assert contents(ours) == before


def test_with_no_deck_saving_makes_one(game_master, ours):
    url = f"{game_master.home}decks/draft/?clause={ours.family.uid}"
    assert "relative's bid" in request_on(game_master.pages.get(url))
    previewed = preview(game_master, url, ours.answer())
    assert "cites no clause" in problems(previewed)
    save(game_master, url, previewed)
    made = game_master.member.organisation.decks.get(title="Drafted with an assistant")
    assert [card.content for card in made.cards.all()] == [COMPLETED, ours.expected[1]]


def test_the_authors_words_and_contact_stay_and_with_no_clause_the_policy_stays_undecided(game_master, ours):
    ours.deck.cards.update(content={"type": "scenario", "text": HAMPER, "contact_role": "Auditor", "undecided": True})
    previewed = preview(game_master, ours.url, ours.answer().replace("a hamper at", "a car by"))
    assert "reworded" in problems(previewed)
    save(game_master, ours.url, previewed)
    card = contents(ours)[0]
    assert (card["text"], card["contact_role"], card["options"]) == (HAMPER, "Auditor", COMPLETED["options"])
    assert "policy_options" not in card


@pytest.mark.parametrize("said", ["(not decided)", "Not decided yet.", "undecided"])
def test_an_answer_may_say_that_the_policy_is_not_decided(game_master, ours, said):
    answer = f"Scenario: A driver asks for a loan.\na) Lend it\nb) Refuse\nc) Ask HR\nPolicy: {said}\nGuidance: Talk."
    previewed = preview(game_master, ours.url, answer)
    assert not any(problem.is_error for problem in previewed.context["plan"].problems)
    save(game_master, ours.url, previewed)
    assert (contents(ours)[-1]["undecided"], contents(ours)[-1]["guidance"]) == (True, "Talk.")


def test_an_edit_after_the_preview_is_not_overwritten(game_master, ours):
    previewed = preview(game_master, ours.url, ours.answer())
    Editor(game_master, ours.card).type(option_1="My own option")
    refused = save(game_master, ours.url, previewed)
    assert "Nothing was saved" in refused.text
    assert "My own option" in refused.text
    assert [card["options"] for card in contents(ours)] == [["My own option"]]


def test_an_answer_with_no_cards_is_refused_and_kept_in_its_box(game_master, ours):
    page = preview(game_master, ours.url, "I cannot help with <b>that</b>.\n\nPlease ask me something else.")
    assert page.context["form"].errors["answer"]
    assert "I cannot help with &lt;b&gt;that" in page.text


def test_the_mark_stays_until_a_person_edits_or_accepts_the_card(game_master, ours):
    save(game_master, ours.url, preview(game_master, ours.url, ours.answer()))
    first, second = ours.deck.cards.all()
    assert [each.cards for each in game_master.pages.get(f"{ours.page}publish/").context["unread"]] == [[first, second]]
    editor = Editor(game_master, first)
    assert "Model-written" in editor.type(theme="Gifts").text
    assert "Model-written" not in editor.type(option_1="Keep it at home").text
    game_master.pages.post(*opened(game_master.pages, ours.page, "Accept it"))
    assert not any("model_written" in card for card in contents(ours))

    edited = contents(ours)
    again = preview(game_master, ours.url, ours.answer())
    assert problems(again).count("already finished") == 2
    assert 'name="save"' not in again.text
    assert contents(ours) == edited


def test_a_card_that_changed_since_its_page_was_opened_is_not_accepted(game_master, ours):
    save(game_master, ours.url, preview(game_master, ours.url, ours.answer()))
    accepting, editor = opened(game_master.pages, ours.page, "Accept it"), Editor(game_master, ours.card)
    save(game_master, ours.url, preview(game_master, ours.url, ours.answer().replace("Keep it", "Eat it")))
    game_master.pages.post(*accepting)
    editor.type("accept")
    assert editor.stored["model_written"]
    editor = Editor(game_master, ours.card)
    editor.type("accept")
    assert "model_written" not in editor.stored


def test_the_marks_survive_exports_copies_and_the_bin(game_master, ours):
    marks = {"model_written": True, "model_translated": ["fr", "pt-BR"]}
    card = scenario(translations={"fr": {"text": "Quoi ?"}, "pt-BR": {"text": "O quê?"}}, **marks)
    for extension in ("csv", "xlsx", "json"):
        reading = read(export(deck(card), extension), f"cards.{extension}")
        assert (reading.problems, reading.cards[0].content) == ([], card)
    restored = drafts.restore(drafts.delete(drafts.add_card(ours.deck, card)))
    copied = drafts.copy(ours.deck, game_master.member.organisation).cards.last()
    for each in (restored, copied, drafts.duplicate(restored)):
        assert each.content.items() >= marks.items()
