"""What would go wrong at the table, found before anyone plays. Only a card that cannot be played blocks publishing."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.directory.lookup import Directory, same_name
from decks.cards.fields import flatten
from decks.cards.languages import language_names
from decks.cards.schema import CardJSON, TextList, check_card, schema_of
from decks.cards.talking_points import LONGEST_QUESTION
from decks.cards.translations import mismatch
from decks.cards.wording import plain
from decks.models import Card
from decks.studio.card_forms import form_label
from games.conduct.cards import WHOM

# About what a small phone shows without scrolling.
LONGEST_ON_A_PHONE = {
    "text": 420,
    "option": 140,
    "answer": 300,
    "clue": 240,
    "position": 250,
    "guidance": 600,
    "discussion": LONGEST_QUESTION,
    "explanation": 600,
}
POINTS_AT_A_LIST = re.compile(
    r"\b(which|what|all|none|one) of (the following|these)\b|\blequel des suivants|\bparmi les .{0,20}suivant|"
    r"\bde l[oa]s siguientes|\bder folgenden|\baf følgende",
    re.IGNORECASE,
)
BETWEEN_ITEMS = re.compile(r"[,;/·\n]|\bor\b")
# By a flag's code, in the order of a deck's page. A missing role or policy is not one card's fault, so it has none.
TITLES = {
    "unfinished": gettext_lazy("Not finished"),
    "undecided": gettext_lazy("Policy not decided yet"),
    "no_contact": gettext_lazy("No right contact"),
    "no_content_note": gettext_lazy("No content note"),
    "clause_changed": gettext_lazy("Clause has changed"),
    "clause_gone": gettext_lazy("Clause was deleted"),
    "duplicate": gettext_lazy("Same text as another card"),
    "clue_has_answer": gettext_lazy("A clue gives the answer"),
    "no_list": gettext_lazy("No list to choose from"),
    "no_picture": gettext_lazy("Picture is missing"),
    "too_long": gettext_lazy("Long for a phone"),
    "translation": gettext_lazy("Translations to check"),
}


@dataclass(frozen=True)
class Flag:
    code: str
    message: str
    field: str = "text"
    blocks: bool = False
    subject: str = ""  # the role or the language that it is about
    card: Card | None = None

    @property
    def place(self) -> str:
        """What follows its card's address, to open the card where it is put right."""
        if self.code == "clause_changed":
            return "#outdated-clause"
        return f"?language={self.subject}" if self.subject else f"#id_{self.field}"

    @property
    def is_grouped(self) -> bool:
        return not self.blocks and self.code in TITLES


@dataclass(frozen=True)
class Group:
    """The flags of one kind."""

    title: str
    flags: list[Flag]

    @property
    def card_count(self) -> int:
        return len({flag.card for flag in self.flags})

    @property
    def message(self) -> str:
        """Empty unless they all say the same."""
        messages = {flag.message for flag in self.flags}
        return messages.pop() if len(messages) == 1 else ""


def groups_of(flags: list[Flag]) -> list[Group]:
    by_code = {code: [flag for flag in flags if flag.is_grouped and flag.code == code] for code in TITLES}
    return [Group(str(TITLES[code]), found) for code, found in by_code.items() if found]


def flags_of(kind: str, cards: Iterable[Card], directory: Directory | None) -> list[Flag]:
    """With no directory, roles are not looked up."""
    flags, first_with_text = [], dict[str, int]()
    for number, card in enumerate(cards, 1):
        found = list(card_flags(kind, card, directory))
        text = " ".join(re.findall(r"\w+", card.content.get("text", "").casefold()))
        if text and first_with_text.setdefault(text, number) != number:
            found.append(Flag("duplicate", _("It has the same text as card %(n)d.") % {"n": first_with_text[text]}))
        flags += [replace(flag, card=card) for flag in found]
    return flags


def card_flags(kind: str, card: Card, directory: Directory | None) -> Iterator[Flag]:
    content = card.content
    faults = list(_unplayable(kind, card.as_played()))
    if faults and card.may_wait:
        message = _("It is left out until it is finished. %(cause)s") % {"cause": faults[0].message}
        faults = [replace(faults[0], code="unfinished", message=message, blocks=False)]
    yield from faults
    yield from _too_long(content)
    yield from _giveaways(content)
    role = content.get("contact_role")
    if role and directory and directory.role_called(role) is None:
        yield Flag(
            "unknown_role", _("“%(role)s” is not in the directory.") % {"role": role}, "contact_role", subject=role
        )
    if not role and any(WHOM in text for text in (content.get("text", ""), *content.get("options", []))):
        yield Flag("no_contact", _("It says “whom it may concern”, but not who the right contact is."), "contact_role")
    if content.get("undecided") and content.get("options") and not content.get("policy_options"):
        message = _("Its policy is not decided yet. Players will be told so.")
        yield Flag("undecided", message, "policy_options_0")
    if content.get("sensitive") and not content.get("content_note"):
        yield Flag("no_content_note", _("It is sensitive, but has no content note."), "content_note")
    if content.get("picture_description") and not content.get("picture"):
        yield Flag("no_picture", _("It describes a picture, but has none."), "picture")
    yield from _lost_markers(content)
    yield from _stale_translations(card)


def _stale_translations(card: Card) -> Iterator[Flag]:
    for language in card.content.get("translations", {}):
        if field := mismatch(card.content, language, card.sources.get(language)):
            message = _(
                "The %(language)s translation does not match in “%(field)s”, so the original is played and printed."
            )
        elif language in card.outdated_translations:
            message = _("The original has changed since it was put into %(language)s.")
        else:
            continue
        names = {"language": language_names(language)[language], "field": form_label(card.content, field or "")}
        yield Flag("translation", message % names, subject=language)


def _unplayable(kind: str, content: CardJSON) -> Iterator[Flag]:
    problems = check_card(kind, content)[1]
    for name, cause in problems.items():
        if name != "type" and (texts := schema_of(content["type"]).lists.get(name)):
            yield _list_flag(content, name, texts, cause)
        elif name == "translations":
            language = cause.partition(":")[0]
            message = _("The %(language)s translation has a text that is too long, or that this card has no place for.")
            yield Flag("translation", message % {"language": language_names(language)[language]}, "", True, language)
        elif not content.get(name):
            yield _missing(content, name)
        else:
            yield Flag("invalid", f"{form_label(content, name)}: {cause}", name, blocks=True)


def _missing(content: CardJSON, field: str) -> Flag:
    return Flag("missing", _("%(field)s is empty.") % {"field": form_label(content, field)}, field, blocks=True)


def _list_flag(content: CardJSON, name: str, texts: TextList, cause: str) -> Flag:
    items, stem, fewest, most = content.get(name, []), texts.item, texts.counts[0], texts.counts[-1]
    if "" in items:
        return _missing(content, f"{stem}_{items.index('') + 1}")
    if len(items) < fewest:
        return Flag(f"too_few_{name}", str(texts.too_few), f"{stem}_{len(items) + 1}", blocks=True)
    return Flag("invalid", cause, f"{stem}_{min(len(items), most + 1)}", blocks=True)


def _too_long(content: CardJSON) -> Iterator[Flag]:
    for name, value in flatten(content).items():
        longest = LONGEST_ON_A_PHONE.get(name.partition("_")[0])
        if longest and isinstance(value, str) and len(plain(value)) > longest:
            sizes = {"field": form_label(content, name), "length": len(plain(value)), "longest": longest}
            yield Flag(
                "too_long",
                _("%(field)s is long for a phone: %(length)d characters, where %(longest)d fit.") % sizes,
                name,
            )


def _lost_markers(content: CardJSON) -> Iterator[Flag]:
    marked = [name for name, value in flatten(content).items() if isinstance(value, str) and WHOM in value]
    for language, fields in content.get("translations", {}).items():
        translated = flatten(fields)
        if lost := [name for name in marked if translated.get(name) and WHOM not in translated[name]]:
            names = {
                "field": form_label(content, lost[0]),
                "language": language_names(language)[language],
                "marker": WHOM,
            }
            message = _("%(field)s has %(marker)s in the original, but not in %(language)s.") % names
            yield Flag("translation", message, subject=language)


def _giveaways(content: CardJSON) -> Iterator[Flag]:
    text = content.get("text", "")
    pointer = POINTS_AT_A_LIST.search(text)
    if pointer and "options" not in content and len(BETWEEN_ITEMS.findall(text[pointer.end() :])) < 2:
        yield Flag("no_list", _("It says “%(words)s”, but the question shows no list.") % {"words": pointer[0]})
    answer = re.sub(r"^(the|an?) ", "", same_name(str(content.get("answer", ""))).rstrip("."))
    for number, clue in enumerate(content.get("clues", []), 1):
        if answer and re.search(rf"(?<!\w){re.escape(answer)}(?!\w)", same_name(clue)) and not _lists_it(clue, answer):
            yield Flag("clue_has_answer", _("Clue %(n)d contains the answer.") % {"n": number}, f"clue_{number}")


def _lists_it(clue: str, answer: str) -> bool:
    """A clue may offer the answer as one of several choices."""
    before, _answer, after = clue.casefold().partition(answer)
    return bool(re.search(r"([;/·]|\bor)\W*(the |an? )?$", before) or re.match(r"\W*([;/·]|or\b)|,.*\bor\b", after))
