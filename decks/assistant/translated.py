"""An assistant's translation, read line by line and checked against the original cards."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from decks.assistant.translating import LINE_END, code_of
from decks.cards.fields import gather, text_lists, with_marker
from decks.cards.model_marks import TRANSLATED, model_translated
from decks.cards.outdating import Texts, outdated_fields, texts_of, translated_texts
from decks.formats.prose import markdown
from decks.formats.prose.text_lines import numbered_lines
from decks.formats.reading import Problem, ReadCard, Reading, Unreadable
from decks.models import Card, Deck
from decks.studio.card_forms import form_label
from decks.studio.changes import FieldChange
from games.conduct.cards import WHOM

CODED = re.compile(r"[\W\d]{0,8}?(?P<code>[0-9a-f]{8})\.(?P<name>[a-z]+(?:_[a-z\d]+)*)\]? ?[:|–—-]?(?P<text>.*)", re.S)
NO_WORDS = re.compile(r"[\W_]*|(?:`{3,}|~{3,}) ?[\w-]*")  # a gap, a rule, or a code fence
DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e\u2066-\u2069]")


@dataclass
class Answered:
    """What the answer has for one card."""

    row: int
    texts: Texts = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


@dataclass
class Translation:
    reading: Reading
    outdated: list[FieldChange] = field(default_factory=list)  # texts that a person may have written, and the new ones


def read(answer: str, deck: Deck, cards: Sequence[Card], language: str, *, overwrite: bool) -> Translation:
    """With `overwrite`, an outdated text is replaced. Raises Unreadable."""
    reading = Reading(deck={"title": deck.title, "kind": deck.kind, "language": deck.language})
    found, by_code = Translation(reading), {code_of(card): card for card in cards}
    by_card = _by_card(answer, reading)
    if not by_card:
        raise Unreadable(_("No line starts with a code in square brackets. Ask the assistant to keep the codes."))
    for code, answered in by_card.items():
        if (card := by_code.get(code)) is None:
            message = _("This card has changed since the request, or is not in this deck. It was left out.")
            reading.problems.append(Problem(answered.row, message))
            continue
        original = texts_of(card.content)
        texts = {
            name: with_marker(text) if WHOM in original.get(name, "") else text for name, text in answered.texts.items()
        }
        if faults := [*answered.faults, *_faults(card, original, texts)]:
            reading.problems += [Problem(answered.row, fault) for fault in faults]
            texts = {}
        else:
            texts = _beside_what_is_there(card, language, texts, found, overwrite=overwrite)
        marks = model_translated(card.content)
        if texts != translated_texts(card.content, language) and language not in marks:
            marks.append(language)
        given = {"type": card.content["type"], "key": card.key}
        given |= {TRANSLATED: marks, "translations": {language: gather(texts)}} if texts else {}
        reading.cards.append(ReadCard(answered.row, given, given=given))
    return found


def _by_card(answer: str, reading: Reading) -> dict[str, Answered]:
    cards: dict[str, Answered] = {}
    above: tuple[Answered, str] | None = None  # the card and the field of the line just above
    for row, typed in numbered_lines(DIRECTION_MARKS.sub("", answer)):
        line = markdown.words_of(typed).text
        if coded := CODED.match(line):
            card, name = cards.setdefault(coded["code"], Answered(row)), coded["name"]
            text = _text_in(coded["text"], is_table=line.startswith("|"))
            if card.texts.get(name, text) != text:
                card.faults.append(_("The answer has two translations of this card. Keep one of them."))
            card.texts[name], above = text, (card, name)
        elif NO_WORDS.fullmatch(typed):
            above = None
        elif above and not above[0].texts[above[1]]:
            above[0].texts[above[1]] = _text_in(line, is_table=False)
        else:
            words = {"text": Truncator(line).chars(60)}
            if above:
                message = _("“%(text)s” has no code. Join it to the line above, or delete it.")
                above[0].faults.append(message % words)
            else:
                reading.problems.append(
                    Problem(row, _("“%(text)s” has no code, so it was passed over.") % words, False)
                )
    return cards


def _text_in(rest: str, *, is_table: bool) -> str:
    """A table may have the original in a column before the translation."""
    text = rest.strip(" |").rpartition("|")[2] if is_table else rest
    return "\n".join(part.strip() for part in text.split(LINE_END)).strip()


def _faults(card: Card, original: Texts, texts: Texts) -> Iterator[str]:
    for name in original | texts:
        names = {"field": form_label(card.content, name), "marker": WHOM}
        if name not in original:
            yield _("The original has no “%(field)s”.") % names
        elif not texts.get(name):
            yield _("%(field)s is not translated. The answer may have been cut short.") % names
        elif (WHOM in original[name]) != (WHOM in texts[name]):
            yield _("%(field)s: %(marker)s must be in both the original and the translation, or in neither.") % names
    for listed in text_lists().values():
        items = [name for name in texts if name in original and name.rpartition("_")[0] == listed.item]
        if items != [name for name in original if name in items] or _numbers_have_moved(items, original, texts):
            yield _("The options or clues are in another order than in the original.")


def _numbers_have_moved(items: list[str], original: Texts, texts: Texts) -> bool:
    before, after = ([_numbers_in(side[name]) for name in items] for side in (original, texts))
    return before != after and sorted(before) == sorted(after)


def _numbers_in(text: str) -> list[int]:
    return sorted(unicodedata.decimal(digit) for digit in re.findall(r"\d", text))


def _beside_what_is_there(card: Card, language: str, texts: Texts, found: Translation, *, overwrite: bool) -> Texts:
    """A text that is up to date stays. Of one that is not, the preview shows both, and asks."""
    theirs = {name: text for name, text in translated_texts(card.content, language).items() if text and name in texts}
    outdated = outdated_fields(card.content, card.sources.get(language, texts_of(card.content)))
    asked = [name for name in theirs if name in outdated and theirs[name] != texts[name]]
    found.outdated += [FieldChange(form_label(card.content, name), theirs[name], texts[name]) for name in asked]
    return texts | {name: text for name, text in theirs.items() if not (overwrite and name in asked)}
