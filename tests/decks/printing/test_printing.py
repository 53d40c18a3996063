import io
import re
import unicodedata
from pathlib import Path

import pytest
from django.conf import settings
from django.utils.translation import gettext, override
from pypdf import PdfReader

from accounts import logos
from decks.cards.schema import LONGEST_FIELD
from decks.models import Deck
from decks.pieces import COLOURS
from decks.printing import fonts
from decks.printing.passages import passage
from decks.starter_library import load_starter_decks
from decks.studio import drafts, publishing
from tests.accounts.pictures import png
from tests.cards import CLAUSE, deck, dilemma, dilemma_decks, quiz, scenario, whom_scenario, wild
from tests.decks.printing.pdf_text import holds, squeezed, text_of
from tests.decks.studio.editor import Editor

MM = 72 / 25.4
CARD_HEIGHT = 81 * MM
ARABIC = "طلب منك زميل كلمة المرور"
NO_FONT_HAS = "\u0378"  # Unicode has assigned nothing to it


@pytest.fixture
def publish(organisation):
    return lambda document: publishing.create_published(organisation, document)


def address(person, printed):
    return f"{person.home}decks/{printed.pk}/print/"


def download(person, printed, **choices):
    response = person.pages.post(address(person, printed), {"paper": "a4"} | choices)
    assert response["Content-Type"] == "application/pdf"
    return PdfReader(io.BytesIO(response.content)).pages


def runs(page):
    """Each run of text, with where it starts and its size."""
    found = []

    def note(text, transform, matrix, _font, size):
        if text.strip():
            found.append((text.strip(), transform[4] + matrix[4], transform[5] - matrix[5], size))

    page.extract_text(visitor_text=note)
    return found


def numbered_words(stem, length=LONGEST_FIELD):
    return " ".join(f"{stem}{number:03}" for number in range(length // (len(stem) + 4)))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_every_page_has_the_chosen_size_and_the_organisations_name(game_master, publish, paper, size):
    for page in download(game_master, publish(deck(scenario(), wild())), paper=paper):
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
        assert "River Relief" in page.extract_text()


def test_code_of_conduct_is_a_whole_game(game_master, publish):
    rules, board, tokens, plates, cards, _booklet = download(game_master, publish(deck(whom_scenario(), wild())))
    assert holds(text_of([rules]), "Field office", "Version 1", "Setting up", "The end")
    assert holds(text_of([board]), "Start", "19", "Finish")
    assert text_of([tokens]).count("1234") == 6
    assert text_of([plates]).count("4steps") == 6
    assert holds(text_of([cards]), "Situation driver", "Stay, and call whom it may concern", "Worth 2 steps")


def test_what_waits_for_the_reveal_is_in_the_booklet_alone(game_master, publish):
    asking = whom_scenario(policy_url="https://intranet/secret", discussion="Secret-discussion")
    printed = publish(deck(asking, wild(source="Secret-source", clause=CLAUSE | {"text": "Secret-clause"})))
    *table, booklet = download(game_master, printed)
    assert not re.search("secret|ourpolicy", text_of(table))
    entries = "Scenario 1 Our policy: option 2 Secret-guidance Whom to tell Secret-role Talk it over Secret-discussion"
    assert holds(text_of([booklet]), entries, "Policy https://intranet/secret")
    assert holds(text_of([booklet]), "Wild card 2 Model answer Secret-answer", "Source Secret-source")
    assert holds(text_of([booklet]), "Secret-answer Clause Made-up code of conduct, 4.2 Hampers Secret-clause Source")


@pytest.mark.parametrize(("board", "last_step", "ballots"), [("short", 11, 15), ("long", 23, 45)])
def test_dilemma_is_a_whole_game_with_its_companion(game_master, publish, board, last_step, ballots):
    questions = publish(deck(quiz(), kind="quiz"))
    dilemmas = publish(deck(dilemma(), dilemma("mine", discussion="Secret-discussion"), kind="dilemma"))
    pages = download(game_master, questions, board=board, companion=dilemmas.pk)
    assert holds(text_of([pages[1]]), f"{last_step} Centre")
    assert text_of(pages, "Ballots:").count("rationality") == ballots
    assert text_of(pages, "Blank cards").count("ourowndilemma") == 6
    cards = text_of(pages, "Cards: cut")
    assert holds(cards, "Question gas?", "Secret-clue-2", "Secret-answer", "For the reader alone", "A Build it")
    assert not holds(cards, "Secret-guidance")
    assert holds(text_of(pages, "Answer booklet"), "Dilemma 2 Secret-guidance Talk it over Secret-discussion")


def test_the_starter_decks_fit_cards_of_one_size(game_master):
    load_starter_decks()
    for starter in Deck.objects.all():
        text = text_of(download(game_master, starter, sensitive="on", board="normal"))
        assert holds(text, *(card.content["text"].split("{whom}")[0] for card in starter.cards.all()))
        assert not re.search("largecards|alongcard", text)


@pytest.mark.parametrize("language", ["fr", "es"])  # the two that run longer than English
def test_the_translated_quiz_fits_cards_of_one_size_too(game_master, language):
    with override(language):
        caption = gettext("Large cards: cut along the marks, and fold them to fit the pile")
    for starter in Deck.objects.filter(starter_key__startswith="quiz"):
        text = text_of(download(game_master, starter, language=language, board="normal"))
        assert holds(text, *(card.content["translations"][language]["answer"] for card in starter.cards.all()))
        assert not holds(text, caption)


def test_a_sensitive_card_is_printed_only_if_asked_for_and_warns_before_its_text(game_master, publish):
    printed = publish(deck(scenario(sensitive=True, content_note="Harassment"), wild(sensitive=True)))
    without = text_of(download(game_master, printed))
    assert (holds(without, "Situation gift"), holds(without, "without the sensitive ones")) == (False, True)
    cards = text_of(download(game_master, printed, sensitive="on"), "Cards: cut")
    assert holds(cards, "Sensitive Harassment Situation gift", "Sensitive This card may be upsetting. Where")


def test_markup_is_printed_as_it_was_typed(game_master, publish, organisation):
    markup = '#panic("x") *b* _i_ $x^2$ <a> @r `c` \\ // /* ]] -- ~'
    organisation.name = "#panic() *Relief*"
    organisation.save()
    card = scenario(text=markup, options=[markup] * 3, guidance=markup, source=markup, tags=[markup])
    text = text_of(download(game_master, publish(deck(card, title=markup))))
    assert text.count(squeezed(markup)) == 8
    assert holds(text, organisation.name)


@pytest.mark.parametrize("length", [150, 250, 500, 1000, LONGEST_FIELD])
def test_long_text_is_all_on_the_page_and_readable(game_master, publish, length):
    fields = [numbered_words(stem, length) for stem in "abcdefg"]
    card = quiz(text=fields[0], clues=fields[1:3], answer=fields[3], explanation=fields[4], source=fields[5])
    pages = download(game_master, publish(deck(card, kind="quiz")), paper="letter", board="short")
    ours = [run for page in pages for run in runs(page) if re.search(r"[a-f]\d{3}", run[0])]
    assert re.findall(r"[a-f]\d{3}", " ".join(text for text, *_place in ours)) == " ".join(fields[:6]).split()
    assert all(18 * MM < y < 262 * MM and size >= 8 for _text, _x, y, size in ours)


def test_text_never_reaches_the_foot_of_its_card(game_master, publish):
    cards = [dilemma(str(n), position_b=f"{numbered_words('b', n)} LAST") for n in range(300, 1200, 30)]
    pages = download(game_master, publish(deck(*cards, kind="dilemma")), board="short")
    heights = [(text, y) for page in pages for text, _x, y, _size in runs(page)]
    ends = [y for text, y in heights if text.endswith("LAST")]
    feet = [y for text, y in heights if "Judge, then" in text]
    assert len(ends) == len(cards)
    assert all(4 * MM < end - foot < CARD_HEIGHT for end, foot in zip(ends, feet, strict=True))


def test_a_word_wider_than_the_card_is_broken(game_master, publish):
    cards = download(game_master, publish(deck(wild(text="W" * 100))))[-2]
    lines = [line.count("w") for line in map(squeezed, cards.extract_text().splitlines()) if "ww" in line]
    assert sum(lines) == 100
    assert max(lines) < 25


def test_each_text_runs_in_its_own_direction(game_master, publish):
    printed = publish(deck(scenario(text=ARABIC, options=["Ask IT", "نعم", "لا"]), language="ar"))
    cards = download(game_master, printed)[-2]
    starts = {text: x for text, x, _y, _size in runs(cards)}
    arabic = [x for text, x in starts.items() if unicodedata.bidirectional(text[0]) == "AL"]
    assert next(x for text, x in starts.items() if "Ask IT" in text) < 20 * MM
    assert min(arabic) > 40 * MM
    assert any("NotoSansArabic" in font["/BaseFont"] for font in cards["/Resources"]["/Font"].values())


def test_a_translation_is_printed_where_there_is_one(game_master, publish):
    printed = publish(deck(scenario(translations={"fr": {"text": "Que faites-vous ?"}}), wild()))
    assert "French" in game_master.pages.get(address(game_master, printed)).text
    text = text_of(download(game_master, printed, language="fr"))
    assert holds(text, "Que faites-vous ?", "Keep it", "Where do we gather?")
    assert not holds(text, "Situation gift")


def test_the_rules_and_labels_follow_the_chosen_language_if_they_can(game_master, publish):
    printed = publish(deck(whom_scenario(translations={"sw": {"text": "Utafanya nini?"}})))
    assert holds(text_of(download(game_master, printed, language="fr")), "Scénario 1", "qui de droit")
    game_master.pages.cookies["django_language"] = "es"
    assert holds(text_of(download(game_master, printed, language="sw")), "Utafanya nini?", "quien corresponda")


def test_the_logo_is_on_the_rules_and_the_cards(game_master, organisation, publish):
    printed = publish(deck(scenario()))
    logos.replace(organisation, logos.redrawn(png(60, 30)))
    rules, *_equipment, cards, _booklet = download(game_master, printed)
    assert [len(page.images) for page in (rules, cards)] == [1, 1]


def test_a_large_deck_is_printed_in_parts_that_keep_their_numbers(game_master, publish):
    printed = publish(deck(*(scenario(f"s{number}") for number in range(1, 123))))
    page = game_master.pages.get(address(game_master, printed))
    assert page.context["form"].fields["first"].choices == [(1, "1 to 120"), (121, "121 to 122")]
    text = text_of(download(game_master, printed, first=121))
    assert re.findall(r"scenario(\d+)situations(\d+)", text) == [("121", "121"), ("122", "122")]


def test_the_page_asks_only_what_there_is_to_choose(game_master, publish):
    def asked(document):
        return list(game_master.pages.get(address(game_master, publish(document))).context["form"].fields)

    assert asked(deck(scenario())) == ["paper", "language"]
    assert asked(deck(quiz(), kind="quiz")) == ["paper", "language", "companion", "board", "sensitive"]


def test_characters_that_no_font_has_are_named_before_the_download(game_master, publish):
    printed = publish(deck(wild(text=f"{ARABIC} Привет\u200f\t{NO_FONT_HAS}")))
    page = game_master.pages.get(address(game_master, printed))
    assert page.context["missing"] == NO_FONT_HAS
    assert "U+0378" in page.text
    assert download(game_master, printed, warned_of=NO_FONT_HAS)


def test_a_choice_that_needs_a_missing_font_is_warned_of_first(game_master, publish):
    printed = publish(deck(wild(translations={"xx": {"answer": NO_FONT_HAS}})))
    assert "No font has" not in game_master.pages.get(address(game_master, printed)).text
    assert "U+0378" in game_master.pages.post(address(game_master, printed), {"paper": "a4", "language": "xx"}).text


def test_the_latest_published_version_is_printed(game_master, publish):
    printed = publish(deck(scenario()))
    drafts.add_card(printed, wild(text="Second version"))
    publishing.publish(printed)
    drafts.add_card(printed, wild("later", text="Only a draft"))
    assert "The draft has changed" in game_master.pages.get(address(game_master, printed)).text
    text = text_of(download(game_master, printed))
    assert holds(text, "Second version")
    assert not holds(text, "Only a draft")


def test_an_unpublished_deck_says_so(game_master, organisation):
    draft = Deck.objects.create(organisation=organisation, title="Draft")
    assert "has not been published" in game_master.pages.post(address(game_master, draft), {"paper": "a4"}).text


def test_another_organisations_deck_is_neither_printed_nor_a_companion(game_master, outsider, publish):
    questions, dilemmas = dilemma_decks()
    theirs = publishing.create_published(outsider.member.organisation, dilemmas)
    assert game_master.pages.get(address(game_master, theirs)).status_code == 404
    choices = {"paper": "a4", "board": "short", "companion": theirs.pk}
    page = game_master.pages.post(address(game_master, publish(questions)), choices)
    assert list(page.context["form"].errors) == ["companion"]


def test_pieces_have_the_same_colours_as_on_screen():
    styles = Path(settings.BASE_DIR, "sessions/static/css/pieces.css").read_text(encoding="utf-8")
    assert tuple(re.findall(r"\.seat-\d \{ fill: (#\w+)", styles)) == COLOURS


def test_the_booklet_and_the_studios_preview_use_our_name_for_a_role(game_master, organisation, publish):
    organisation.roles.create(name="Treasurer").aliases.create(name="Finance manager")
    printed = publish(deck(scenario(contact_role="Finance manager")))
    assert holds(text_of(download(game_master, printed), "Answer booklet"), "Treasurer")
    assert ">Treasurer</bdi>" in Editor(game_master, printed.cards.get()).opened.text


def test_cut_marks_are_mirrored_with_the_cards_in_arabic(game_master, publish):
    def marks_above_the_card(language):
        found = set()

        def note(operator, operands, transform, _matrix):
            if operator == b"m" and transform[5] + transform[3] * float(operands[1]) > 270.5 * MM:
                found.add(round((transform[4] + float(operands[0])) / MM))

        download(game_master, printed, language=language)[-2].extract_text(visitor_operand_before=note)
        return found

    printed = publish(deck(wild()))
    assert (marks_above_the_card("en"), marks_above_the_card("ar")) == ({12, 105}, {105, 198})


def test_the_fonts_that_come_with_it_have_the_letters_of_dari_pashto_and_ukrainian(game_master, publish):
    letters = "پچژگکیۀ۰۱۲۳۴۵۶۷۸۹ ټځڅډړږښګڼېۍ ґєії"
    assert fonts.for_text(letters) is fonts.for_text("")  # none of this machine's is needed
    printed = publish(deck(wild(translations={"fa-AF": {"text": "کجا جمع می‌شویم؟ پ چ ژ گ"}})))
    text = text_of(download(game_master, printed, language="fa-AF"))
    assert set("پچژگ") <= set(text)
    assert not holds(text, "Where do we gather?")


def test_arabic_labels_do_not_push_english_questions_onto_large_cards(game_master, publish):
    card = quiz(
        text=numbered_words("a", 130), clues=[numbered_words("b", 90)] * 2, explanation=numbered_words("c", 230)
    )
    printed = publish(deck(card, card | {"key": "other"}, kind="quiz"))
    pages = download(game_master, printed, paper="letter", language="ar", board="short")
    assert len({round(x) for page in pages for text, x, _y, _size in runs(page) if text.startswith("a000")}) == 2


def test_the_booklet_says_how_to_reach_a_contact_and_lists_many_holders_once(game_master, organisation, publish):
    organisation.roles.create(name="Guard").holders.create(name="Made Up", reach="555 0100", site="North")
    nurse = organisation.roles.create(name="Nurse")
    for site in "ABCD":
        nurse.holders.create(reach=f"Radio {site}", site=site)
    cards = [scenario(str(n), contact_role=role) for n, role in enumerate(["Guard", "Nurse", "Nurse"])]
    *table, booklet = download(game_master, publish(deck(*cards)))
    assert holds(text_of([booklet]), "Whom to tell Guard Made Up · 555 0100 · North", "Nurse Radio A · A Radio B")
    assert (text_of([booklet]).count("radiod"), "555" in text_of(table)) == (1, False)


def test_a_limited_game_masters_booklet_has_no_other_sites_contact(game_master, organisation, publish):
    guard = organisation.roles.create(name="Guard")
    for site in ("North", "South", ""):
        guard.holders.create(reach=f"Radio {site or 'for all'}", site=site)
    game_master.member.sites.add(organisation.sites.get(name="North"))
    booklet = text_of(download(game_master, publish(deck(scenario(contact_role="Guard")))))
    assert holds(booklet, "Radio North", "Radio for all")
    assert "south" not in booklet


def test_a_role_is_printed_in_the_chosen_language(game_master, organisation, publish):
    organisation.roles.create(name="finance manager")
    organisation.roles.create(name="Head guard")
    organisation.roles.create(name="Treasurer").aliases.create(name="Cashier")
    cards = [
        scenario("common", contact_role="Finance manager"),
        scenario("translated", contact_role="Head guard", translations={"fr": {"contact_role": "Chef gardien"}}),
        scenario("renamed", contact_role="Cashier", translations={"fr": {"contact_role": "Caissier"}}),
    ]
    booklet = text_of(download(game_master, publish(deck(*cards)), language="fr")[-1:])
    assert holds(booklet, "Responsable des finances", "Chef gardien", "Treasurer")
    assert not re.search("financemanager|headguard|caissier", booklet)


@pytest.mark.parametrize(
    ("text", "rtl"), [(f"UNHCR {ARABIC}", True), ("نعم means yes", False), ("نعم IT", True), ("24", False)]
)
def test_a_foreign_first_word_does_not_turn_a_text_around(text, rtl):
    assert passage(text).rtl == rtl
