"""Numbers for clauses that come between others. The policy's own numbers stay as they are."""

import re
from collections.abc import Container
from itertools import chain, count
from string import ascii_lowercase

from decks.cards.schema import LONGEST_CLAUSE_NUMBER

MOST_CLAUSES = 500  # of one policy


def number_after(before: str, taken: Container[str]) -> str:
    """4.2b follows 4.2, and 0 comes first."""
    stem = re.sub(r"(?<=\d)(?:[a-z]|\+\d+)$", "", before)[: LONGEST_CLAUSE_NUMBER - 5] or "0"
    endings = chain([] if before else [""], ascii_lowercase[1:], (f"+{number}" for number in count(1)))
    return next(stem + ending for ending in endings if stem + ending not in taken)
