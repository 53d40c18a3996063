"""What one person is asked about a card, in order, and what they may see of it by then."""

from dataclasses import dataclass

from decks.cards.schema import CardJSON
from decks.cards.wording import asks_whom
from games.table.state import TALKING
from games.table.views import OWN_ANSWER

MOST_CLUES = 2
MOST_MOVES = 5  # on one card


@dataclass(frozen=True)
class Phase:
    name: str
    move: str  # that ends it
    shown: tuple[str, ...]  # the card's fields


_SCENARIO = ("text", "options", "tags")
_GUIDANCE = ("guidance", "discussion", "source", "clause")
_DILEMMA = ("text", "position_a", "position_b", "tags")

NAMING = Phase("naming", "name_contact", _SCENARIO)
ASKING = Phase("asking", "reveal", ("text",))

_BY_TYPE = {
    "scenario": (
        NAMING,
        Phase("choosing", OWN_ANSWER, _SCENARIO),
        Phase("guessing", "guess", _SCENARIO),
        Phase(TALKING, "next", (*_SCENARIO, *_GUIDANCE, "policy_options", "undecided", "policy_url", "contact_role")),
    ),
    "wild": (Phase("answering", "reveal", ("text",)), Phase(TALKING, "next", ("text", "answer", "source", "clause"))),
    "quiz": (
        ASKING,
        Phase("judging", "judge", ("text", "answer")),
        Phase(TALKING, "next", ("text", "answer", "clues", "explanation", "source", "clause", "tags")),
    ),
    "dilemma": (Phase("leaning", "lean", _DILEMMA), Phase(TALKING, "next", (*_DILEMMA, *_GUIDANCE))),
}


def phases_of(card: CardJSON) -> list[Phase]:
    return [phase for phase in _BY_TYPE[card["type"]] if phase is not NAMING or asks_whom(card)]
