"""What happens to every reading, whatever its format: limits, the deck's details, checks and keys."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from decks.cards.deck_json import MOST_CARDS, make_key
from decks.cards.kinds import DEFAULT_KIND
from decks.cards.schema import CARD_TYPES, LANGUAGE_CODE, LONGEST_FIELD, kinds_by_type
from decks.formats.reading import Problem, ReadCard, Reading, Unreadable
from decks.formats.salvage import check, storable

LONGEST_TITLE = 200
DEFAULT_LANGUAGE = "en"


def too_many_cards() -> Unreadable:
    return Unreadable(_("This file holds more than the limit of 2,000 cards. Split it into several decks."))


def finish(raw: Reading, default_title: str) -> Reading:
    _enforce_limits(raw)
    if not (raw.cards or raw.problems or raw.choices):
        raise Unreadable(_("No cards were found in this file."))
    reading = Reading(problems=list(raw.problems), choices=raw.choices, pictures=raw.pictures)
    _settle_deck(raw, reading, default_title)
    explained = {problem.row for problem in raw.problems if problem.is_error}
    if not raw.cards and not explained:
        reading.problems.append(Problem(None, _("No cards that can be played were found in this file.")))
    for card in raw.cards:
        content, problems = check(card, reading.deck["kind"], answer_explained=card.row in explained)
        reading.cards.append(ReadCard(card.row, content, card.cells, card.content, tuple(problems)))
        reading.problems += problems
    _give_keys(reading)
    reading.problems.sort(key=lambda problem: problem.row or 0)
    return reading


def _enforce_limits(raw: Reading) -> None:
    if len(raw.cards) > MOST_CARDS:
        raise too_many_cards()
    rows = [str(card.row) for card in raw.cards if any(len(text) > LONGEST_FIELD for text in _texts(card.content))]
    if rows:
        message = _("Row %(rows)s: a text is longer than the limit of 2,000 characters. Shorten it.")
        raise Unreadable(message % {"rows": ", ".join(rows[:20])})
    if len(raw.deck.get("description", "")) > LONGEST_FIELD:
        raise Unreadable(_("The deck’s description is longer than the limit of 2,000 characters. Shorten it."))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.strip()
    elif isinstance(value, dict | list):
        # A clause has a limit of its own.
        for item in (value | {"clause": ""}).values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _settle_deck(raw: Reading, reading: Reading, default_title: str) -> None:
    given = {name: storable(value) for name, value in raw.deck.items()}
    title = given.get("title") or storable(default_title)[:LONGEST_TITLE] or _("Imported deck")
    if len(title) > LONGEST_TITLE:
        reading.problems.append(Problem(None, _("The deck’s title was cut to 200 characters."), is_error=False))
    kind = given.get("kind", "")
    if kind not in CARD_TYPES:
        if kind:
            reading.problems.append(Problem(None, _("The deck’s kind must be conduct, quiz or dilemma.")))
        kinds = Counter(kinds_by_type().get(str(card.content.get("type"))) for card in raw.cards)
        kind = next((common for common, _count in kinds.most_common() if common), DEFAULT_KIND)
    language = given.get("language") or DEFAULT_LANGUAGE
    if not LANGUAGE_CODE.match(language):
        message = _("The deck’s language is not a code such as fr, so English was assumed.")
        reading.problems.append(Problem(None, message, is_error=False))
        language = DEFAULT_LANGUAGE
    deck = {"title": title[:LONGEST_TITLE], "description": given.get("description"), "kind": kind, "language": language}
    reading.deck = {name: value for name, value in deck.items() if value}
    # A detail that had to be replaced by a default is not the file's word.
    stated = {name: storable(value) for name, value in raw.details.items()}
    stated["title"] = stated.get("title", "")[:LONGEST_TITLE]
    reading.details = {name: value for name, value in stated.items() if value == reading.deck.get(name, "")}


def _give_keys(reading: Reading) -> None:
    rows_by_key: dict[str, int] = {}
    for card in reading.cards:
        key = card.content.get("key")
        if key in rows_by_key:
            message = _("Row %(row)d has the key “%(key)s” too. Change one of them, or leave it empty.")
            reading.problems.append(Problem(card.row, message % {"row": rows_by_key[key], "key": key}))
            del card.content["key"]
        elif key:
            rows_by_key[key] = card.row
    for card in reading.cards:
        if "key" not in card.content:
            card.content["key"] = make_key({"text": ""} | card.content, rows_by_key)
            rows_by_key[card.content["key"]] = card.row
