"""Whether a card repeats its incident. Other game masters read drafts, and a version is kept for good."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from decks.cards.likeness import folded

LONGEST_SHARED_RUN = 6  # words. More than this in a row is a quotation.
MOST_SHARED = 0.6  # of the shorter text's words
WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{1,2}|[\w\u0300-\u036f\u064b-\u065f]+")  # some scripts have no spaces

_folded = lru_cache(maxsize=50_000)(folded)


def quoted_run(text: str, sources: Iterable[str]) -> str:
    """The longest passage that `text` quotes, as it is typed there. Case, accents and punctuation do not count."""
    typed = list(WORD.finditer(text))
    runs = (_matcher(text, source).find_longest_match() for source in sources)
    run = max(runs, key=lambda run: run.size, default=None)
    if not run or run.size <= LONGEST_SHARED_RUN:
        return ""
    return text[typed[run.a].start() : typed[run.a + run.size - 1].end()]


def is_nearly(text: str, source: str) -> bool:
    return bool(repeated_story(text, source))


def repeated_story(text: str, source: str) -> range:
    """Which of its words tell the same story with a few changes. Single words in common are no sign of that."""
    shorter = min(max(len(WORD.findall(text)), LONGEST_SHARED_RUN), len(WORD.findall(source)))
    shared = [run for run in _matcher(text, source).get_matching_blocks() if run.size >= min(2, shorter)]
    if sum(run.size for run in shared) <= MOST_SHARED * shorter:
        return range(0)
    return range(shared[0].a, shared[-1].a + shared[-1].size)


def words_in(text: str) -> list[str]:
    return [_folded(word) for word in WORD.findall(text)]


def _matcher(text: str, source: str) -> SequenceMatcher[str]:
    return SequenceMatcher(None, words_in(text), words_in(source), autojunk=False)
