"""What a text repeats of the incidents that still wait: a passage, a whole story, or a name that no list has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from uuid import UUID

from accounts.models import Member
from decks.models import Incident
from decks.studio.identifying import copying, words
from decks.studio.identifying.names import Span, opens_a_sentence
from decks.studio.identifying.words import WORD, bare

QUOTATION = copying.LONGEST_SHARED_RUN + 1  # words


class IncidentWords:
    """Give it only what its member may read: a warning would tell anyone else that a guess at an incident is right."""

    def __init__(self, incidents: Iterable[Incident] = ()) -> None:
        incidents = list(incidents)
        self._texts = {text: copying.words_in(text) for incident in incidents for text in incident.texts}
        self._runs = {run for told in self._texts.values() for run in _runs_in(told)}
        self._accounts_with = defaultdict[tuple[str, str], set[str]](set)  # by a pair of words
        for account in (incident.account for incident in incidents):
            if len(told := self._texts[account]) >= QUOTATION:  # many a card is like a shorter one by chance
                for pair in pairwise(told):
                    self._accounts_with[pair].add(account)
        self.likely_names, self.doubtful_names = _guessed_names("\n".join(self._texts))

    @classmethod
    def open_to(cls, member: Member, but: UUID | None = None) -> "IncidentWords":
        """A long log makes it slow, so call it before taking the write lock."""
        return cls(incident for incident in Incident.objects.open_to(member) if incident.pk != but)

    def copies_in(self, text: str, *, is_story: bool) -> Iterator[Span]:
        """Each lies within one line, since a form would send a line's end back changed."""
        if not self._runs:
            return
        told = copying.words_in(text)
        copied = {at + step for at, run in enumerate(_runs_in(told)) if run in self._runs for step in range(QUOTATION)}
        if is_story:
            copied.update(self._in_repeated_stories(text, told))
        typed = list(copying.WORD.finditer(text)) if copied else []
        stretches = groupby(enumerate(typed), lambda at: (at[0] in copied, text.count("\n", 0, at[1].start())))
        for (is_copied, _line), stretch in stretches:
            if is_copied:
                found = [word for _place, word in stretch]
                yield found[0].start(), found[-1].end()

    def _in_repeated_stories(self, text: str, told: list[str]) -> Iterator[int]:
        """Comparing is slow, so it is left to the accounts that have enough of its pairs of words."""
        shared = Counter(account for pair in pairwise(told) for account in self._accounts_with.get(pair, ()))
        for account, pairs in shared.items():
            if 2 * pairs > copying.MOST_SHARED * min(len(told), len(self._texts[account])):
                yield from copying.repeated_story(text, account)


def _runs_in(told: list[str]) -> Iterator[int]:
    """As hashes, which take less memory."""
    return map(hash, zip(*(told[start:] for start in range(QUOTATION)), strict=False))


def _guessed_names(log: str) -> tuple[set[str], set[str]]:
    """The words that look like names, and those whose capital may be there only because they open a sentence."""
    used = set(WORD.findall(log))
    capitalised = {word for word in used if word.istitle()}
    likely = {word for word in used if words.ARABIC_LETTER.match(word) and bare(word) in words.ARABIC_GIVEN_NAMES}
    for word in WORD.finditer(log):
        if word[0] in capitalised and word[0] not in likely:
            starts_a_full_name = log[word.end() : word.end() + 2].istitle() and log[word.end()] == " "
            if starts_a_full_name or not opens_a_sentence(log, word.start()):
                likely.add(word[0])
    in_lower_case = {bare(word) for word in used if word.islower()}

    def is_rare(word: str) -> bool:
        return word in words.EVERYDAY or not (word in in_lower_case or word in words.starter_vocabulary())

    return set(filter(is_rare, map(bare, likely))), set(filter(is_rare, map(bare, capitalised - likely)))
