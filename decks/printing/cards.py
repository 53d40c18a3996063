"""What goes on a printed card, and what waits in the answer booklet until the reveal."""

from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON
from decks.cards.wording import quoted_clause, theme
from decks.printing.passages import Passage, passage

Style = Literal["note", "picture", "lead", "option", "plain", "answer", "small", "holder"]


@dataclass(frozen=True)
class Block:
    style: Style
    label: str
    text: Passage


@dataclass(frozen=True)
class PrintedCard:
    name: str
    theme: Passage
    rtl: bool
    face: list[Block]
    hint: str
    in_booklet: list[Block]


def laid_out(card: CardJSON, name: str, below_text: list[Block], hint: str, in_booklet: list[Block]) -> PrintedCard:
    text = passage(card["text"])
    face = [*_content_note(card), *_picture(card), Block("lead", "", text), *below_text]
    return PrintedCard(name, passage(theme(card.get("tags"))), text.rtl, face, hint, in_booklet)


def _content_note(card: CardJSON) -> list[Block]:
    if not card.get("sensitive"):
        return []
    return block("note", card.get("content_note") or _("This card may be upsetting."), _("Sensitive"))


def _picture(card: CardJSON) -> list[Block]:
    """Its label is its name among the data's `pictures`."""
    return block("picture", card["picture_description"], card["picture"]) if card.get("picture") else []


def source_block(card: CardJSON) -> list[Block]:
    """For the booklet, where a long clause can run on."""
    clause = quoted_clause(card["clause"]) if card.get("clause") else ""
    return [*block("plain", clause, _("Clause")), *block("small", card.get("source"), _("Source"))]


def block(style: Style, text: str | None, label: str = "") -> list[Block]:
    """One block, or none for a field that the card leaves out."""
    return [Block(style, label, passage(text))] if text else []
