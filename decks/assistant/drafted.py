"""An assistant's scenarios, read like any pasted cards, and tied to the situations and clauses that they answer."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from decks.assistant.drafting import is_a_situation, lacks_a_rule, reference
from decks.cards.deck_json import make_key
from decks.cards.fields import label
from decks.cards.model_marks import WRITTEN, is_marked
from decks.cards.schema import CardJSON
from decks.formats import files
from decks.formats.prose.text_lines import read_line
from decks.formats.reading import Problem, ReadCard, Reading, Unreadable, passed_over
from decks.formats.sheets.vocabulary import squash
from decks.importing import matching
from decks.models import Card, Clause, Deck
from decks.policies.citing import citation

CODE = r"\b([SC])[-‐‑–]([0-9a-f]{8})\b"
REFERENCE = re.compile(CODE, re.IGNORECASE)
REFERENCE_IN_A_TEXT = re.compile(rf" ?[(\[]?{CODE}[)\]]?:?", re.IGNORECASE)
TITLE = re.compile(r".{0,59}[^\W_](?=\n.)")  # a short first line that is no sentence
MAY_BE_EMPTY = ("guidance", "discussion", "contact_role", "content_note")
ASKED_FOR = ("type", "text", "options", "policy_options", "undecided", *MAY_BE_EMPTY)
NOTHING = {squash(word) for word in ("…", "none", "no", "n/a", "aucun", "aucune", "ninguno", "ninguna", "لا يوجد")}


def read(answer: str, deck: Deck, stored: Sequence[Card], clauses: Sequence[Clause]) -> Reading:
    """`stored` are the deck's cards. Raises Unreadable."""
    raw = files.read_file("answer.txt", answer.encode(), {"kind": deck.kind})
    if any(choice.value is None for choice in raw.choices):
        raise Unreadable(_("This answer can be read in more than one way. Ask for it again, in the request’s layout."))
    faults = {fault for card in raw.cards for fault in card.faults}
    reading = Reading(deck={"title": deck.title, "kind": deck.kind, "language": deck.language})
    reading.problems = [problem for problem in raw.problems if problem not in faults]
    has_layout = any(map(_has_labels, raw.cards))
    scenarios = [card for card in raw.cards if _is_a_scenario(card, reading, needs_labels=has_layout)]
    cards = [_with_bare_text(card, reading) for card in scenarios]
    sources: dict[str, Card | Clause] = {reference(card): card for card in stored}
    sources |= {reference(clause): clause for clause in clauses}
    keys: set[str] = set()
    for card, code, same in zip(cards, _codes(cards, answer), _same_text(cards, stored), strict=True):
        source, content = sources.get(code), _asked_for(card, reading)
        if isinstance(source, Clause):
            content["clause"] = citation(source)
        elif not (source or same):
            _note(reading, card, _("This card names none of your situations or clauses, so it cites no clause."))
        own = same or (source if isinstance(source, Card) else None)
        if own and own.key not in keys:
            _complete(own, card, content, reading)
            keys.add(own.key)
        else:
            content |= {"clause": own.content["clause"]} if own and "clause" in own.content else {}
            keys.add(key := make_key(content, keys))
            reading.cards.append(ReadCard(card.row, content | {"key": key}, given=content, faults=card.faults))
    if not cards:
        raise Unreadable(_("No card with options was found. Paste the whole answer, or ask for the request’s layout."))
    return reading


def _has_labels(card: ReadCard) -> bool:
    return bool(card.content.keys() - {"type", "key", "text", "options"})


def _with_bare_text(card: ReadCard, reading: Reading) -> ReadCard:
    """Without its code, its title, or a label that stood after its number: “1. Scenario: …”."""
    text = REFERENCE_IN_A_TEXT.sub("", card.content["text"]).strip()
    if title := TITLE.match(text):
        reading.problems.append(passed_over(card.row, title[0]))
        text = text[title.end() :].strip()
    word, colon, rest = text.partition(":")
    if colon and next(read_line(card.row, f"{word}: …", after_gap=True)).label == "text":
        text = rest.strip()
    return replace(card, content=card.content | {"text": text})


def _is_a_scenario(card: ReadCard, reading: Reading, *, needs_labels: bool) -> bool:
    """An assistant's closing remarks often have a list, which looks like options."""
    if card.content.get("text") and card.content.get("options") and (_has_labels(card) or not needs_labels):
        return True
    words = Truncator(card.content.get("text", "")).chars(60)
    _note(reading, card, _("“%(text)s” is not laid out as a card, so it was passed over.") % {"text": words})
    return False


def _codes(cards: Sequence[ReadCard], answer: str) -> list[str]:
    """A code that is on no card, but in a heading, still counts if there is just one for each card that lacks one."""
    on_cards = [next(iter(_codes_in(repr(card.given))), "") for card in cards]
    loose = [code for code in dict.fromkeys(_codes_in(answer)) if code not in on_cards]
    return [code or loose.pop(0) for code in on_cards] if len(loose) == on_cards.count("") else on_cards


def _codes_in(text: str) -> list[str]:
    return [f"{letter.upper()}-{digits.lower()}" for letter, digits in REFERENCE.findall(text)]


def _same_text(cards: Sequence[ReadCard], stored: Sequence[Card]) -> list[Card | None]:
    """The words of a situation are surer than its code, which an assistant may put on the wrong card."""
    by_key: Mapping[str | None, Card] = {card.key: card for card in stored}
    texts = [ReadCard(card.row, {**card.content, "key": ""}, given={"text": card.content["text"]}) for card in cards]
    return [by_key.get(key) for key in matching.stored_keys(texts, {card.key: card.content for card in stored})]


def _asked_for(card: ReadCard, reading: Reading) -> CardJSON:
    """A link or a source would be the assistant's invention."""
    content = {name: value for name, value in card.content.items() if name in ASKED_FOR}
    for name in card.content.keys() - {*ASKED_FOR, "key", "sensitive"}:
        if not REFERENCE.search(str(card.content[name])):
            _note(reading, card, _("%(field)s was not asked for, so it was left out.") % {"field": label(name)})
    for name in MAY_BE_EMPTY:
        if squash(content.get(name, "")) in NOTHING:
            content.pop(name, None)
    return content | {WRITTEN: True} | ({"sensitive": True} if "content_note" in content else {})


def _complete(own: Card, card: ReadCard, content: CardJSON, reading: Reading) -> None:
    """What the author wrote stays, except the options, which the preview shows before and after."""
    written = own.content
    if not (is_a_situation(written) or is_marked(written)):
        message = _("“%(text)s” is already finished, so it stays as it is.")
        _note(reading, card, message % {"text": Truncator(written.get("text", "")).chars(60)})
        return
    if squash(content["text"]) != squash(written.get("text", "")):
        _note(reading, card, _("The assistant reworded this situation. Your words stay: check that the options fit."))
    kept = {"text", "clause"} if is_marked(written) else written.keys() - {"type", "options"}
    given = {name: value for name, value in content.items() if name not in kept or name not in written}
    given |= {"key": own.key, "policy_options": [] if lacks_a_rule(written) else content.get("policy_options", [])}
    given |= {"undecided": False} if given["policy_options"] else {}
    reading.cards.append(ReadCard(card.row, written | given, given=given))


def _note(reading: Reading, card: ReadCard, message: str) -> None:
    reading.problems.append(Problem(card.row, message, is_error=False))
