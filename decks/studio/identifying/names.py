"""Finding people's names in a text: those that the organisation holds, and what merely looks like one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, permutations

from django.db.models import Q

from accounts.models import Holder, Organisation
from decks.studio.identifying import words
from decks.studio.identifying.words import WORD, bare

Span = tuple[int, int]

# Further lists of names. Apps above this one add theirs when they are ready.
NAME_LISTS: list[Callable[[Organisation, list[str] | None], Iterable[str]]] = []

MOST_PARTS = 6
SHORTEST_PART = 3
WITHIN_A_NAME = re.compile(r"[ \u00a0]+|[-'’_]")
AFTER_AN_INITIAL = re.compile(r"\.[ \u00a0]*")
SENTENCE_START = re.compile(r"(?:\A|[.!?؟:\n•|]|\d\))[\s\"“«'‘(¿¡*-]*\Z")
TWO_CAPITALS = re.compile(r"[A-ZÀ-ÞĀ-žΑ-ΩА-Я][^\s,;:!?]*(?:[ \u00a0]+[a-z]{1,5}\b){0,2}[ \u00a0-]+[A-ZÀ-ÞĀ-žΑ-ΩА-Я]")
NO_NAMES = words.OPENERS | words.THINGS | words.PARTICLES | words.TITLES


class Names:
    """Looked up word by word, so a long list costs no more than a short one."""

    def __init__(
        self,
        names: Iterable[str] = (),
        things: Iterable[str] = (),
        strangers: Iterable[str] = (),
        doubtful: Iterable[str] = (),
    ) -> None:
        """`things` only look like names: the organisation itself, its sites and its roles.

        `strangers` are guessed names. They count only with a capital, and are not called colleagues. `doubtful` are
        strangers who do not count at the start of a sentence.
        """
        self.things = {bare(thing) for thing in things}
        names, strangers, doubtful = list(names), list(strangers), list(doubtful)
        known = _words_in(names) if strangers or doubtful else set()
        self.doubtful = _words_in(doubtful) - _words_in(strangers) - known
        self.strangers = _words_in(strangers) - known | self.doubtful
        self.common_words = words.starter_vocabulary()
        self.parts: set[str] = set()
        self.given: set[str] = set()
        self.pairs: set[tuple[str, ...]] = set()
        for name in (*names, *strangers, *doubtful):
            family, _comma, given = name.partition(",")
            parts = [bare(word) for word in WORD.findall(f"{given} {family}")[:MOST_PARTS]]
            parts = [part for part in parts if len(part) > 1 and part not in words.TITLES]
            if all(part in NO_NAMES for part in parts):  # a directory may say “Duty officer”
                continue
            own = [part for part in parts if len(part) >= SHORTEST_PART and part not in NO_NAMES]
            self.parts.update(own)
            self.given.update(part for part in own if part == parts[0] and part not in self.strangers)
            paired = [part for part in parts if part not in words.PARTICLES or _is_arabic(part)]
            self.pairs.update(pair for pair in permutations(paired, 2) if not NO_NAMES.issuperset(pair))
        self.cues = {part for pair in self.pairs for part in pair if part not in NO_NAMES} | self.parts
        self.cues |= words.ARABIC_GIVEN_NAMES | words.TITLES | {"عبد"}
        self.cues |= {prefix + cue for cue in self.cues if _is_arabic(cue) for prefix in words.ARABIC_PREFIXES}


def _words_in(names: list[str]) -> set[str]:
    return {bare(word) for name in names for word in WORD.findall(name)}


def known_names(
    organisation: Organisation,
    within: list[str] | None = None,
    strangers: Iterable[str] = (),
    doubtful: Iterable[str] = (),
) -> Names:
    """`within` is a member's limit to sites. Other sites' names are left out, or a warning would confirm a guess."""
    holders, members = Holder.objects.filter(role__organisation=organisation), organisation.members.all()
    if within is not None:
        holders = holders.filter(site__in=["", *within])
        members = members.filter(Q(sites=None) | Q(sites__name__in=within))
    further = (name for listed in NAME_LISTS for name in listed(organisation, within))
    people = [*holders.values_list("name", flat=True), *members.values_list("user__name", flat=True), *further]
    sites = organisation.sites.values_list("name", flat=True) if within is None else within
    things = [organisation.name, *sites, *organisation.roles.values_list("name", flat=True)]
    return Names(people, things, strangers, doubtful)


def opens_a_sentence(text: str, at: int) -> bool:
    return bool(SENTENCE_START.search(text, max(0, at - 8), at))


@dataclass(frozen=True, slots=True)
class Word:
    typed: str
    bare: str  # without its prefix
    start: int
    end: int
    prefix: str  # Arabic joins “and” or “to” to a name

    @property
    def has_capital(self) -> bool:
        return self.typed[0].isupper()

    @property
    def is_initial(self) -> bool:
        return len(self.typed) == 1 and self.has_capital


@dataclass(frozen=True)
class FoundName:
    start: int
    end: int
    is_known: bool
    prefix: str


def names_in(text: str, names: Names) -> Iterator[FoundName]:
    if names.cues.isdisjoint(map(bare, WORD.findall(text))) and not TWO_CAPITALS.search(text):
        return
    for phrase in _phrases(text, names):
        known = _known(text, phrase, names)
        marked = known | _full_names(text, phrase, names) | _arabic_full_names(phrase) | _after_titles(phrase)
        for first, last in _runs(_widened(text, phrase, marked)):
            start, end = phrase[first].start, phrase[last].end
            is_known = any(first <= place <= last and phrase[place].bare not in names.strangers for place in known)
            if is_known or bare(text[start:end]) not in names.things:
                yield FoundName(start, end, is_known, phrase[first].prefix)


def _phrases(text: str, names: Names) -> Iterator[list[Word]]:
    """The runs of words that no punctuation divides."""
    phrase: list[Word] = []
    for match in WORD.finditer(text):
        plain, prefix = bare(match[0]), ""
        if plain[:1] in words.ARABIC_PREFIXES and plain[1:] in names.cues and not _is_a_name(plain, names):
            prefix, plain = plain[0], plain[1:]
        if phrase and (prefix == "و" or not _are_joined(phrase[-1], text[phrase[-1].end : match.start()])):
            yield phrase
            phrase = []
        phrase.append(Word(match[0], plain, match.start(), match.end(), prefix))
    yield phrase


def _is_a_name(word: str, names: Names) -> bool:
    return word in names.parts or word in words.ARABIC_GIVEN_NAMES


def _are_joined(before: Word, gap: str) -> bool:
    is_short = before.is_initial or (before.bare in words.TITLES and len(before.bare) <= len("prof"))
    return bool(WITHIN_A_NAME.fullmatch(gap) or (is_short and AFTER_AN_INITIAL.fullmatch(gap)))


def _known(text: str, phrase: list[Word], names: Names) -> set[int]:
    found = set()
    for place, word in enumerate(phrase):
        has_title = place and phrase[place - 1].bare in words.TITLES and word.bare not in words.EVERYDAY
        if place and (phrase[place - 1].bare, word.bare) in names.pairs:
            found |= {place - 1, place}
        elif word.bare in names.parts and (has_title or _is_a_name_alone(text, word, names)):
            found.add(place)
    return found


def _is_a_name_alone(text: str, word: Word, names: Names) -> bool:
    is_common = not names.common_words.isdisjoint((word.bare, word.prefix + word.bare))
    if is_common or word.bare in words.EVERYDAY or word.bare in names.doubtful:
        return word.has_capital and not opens_a_sentence(text, word.start)
    if word.typed[0].islower():  # a family name counts only where the writer uses no capitals at all
        return word.bare in names.given or (text.islower() and " " in text and word.bare not in names.strangers)
    return not word.bare.startswith("ال")  # such a family name is also a trade or a place


def _full_names(text: str, phrase: list[Word], names: Names) -> set[int]:
    """Two or more capitalised words in a row, unless they name a thing, or are all common words, as in a title."""
    capitalised = {place for place, word in enumerate(phrase) if word.has_capital}
    links = {place for place, word in enumerate(phrase) if word.bare in words.PARTICLES}
    found: set[int] = set()
    for first, last in _runs(capitalised | links):
        places = [place for place in range(first, last + 1) if place in capitalised]
        if any(_names_a_thing(phrase[place]) for place in places):
            continue
        own = [place for place in places if _could_be_a_name(phrase[place])]
        if all(phrase[at].bare in names.common_words and phrase[at].bare not in words.EVERYDAY for at in own):
            continue
        in_lower_case = [place for place in own if not phrase[place].typed.isupper()]
        has_initial = own and own[0] - 1 in places and text[phrase[own[0] - 1].start + 1] == "."
        if in_lower_case and (has_initial or " " in text[phrase[own[0]].end : phrase[own[-1]].start]):
            found.update(range(own[0], own[-1] + 1))
    return found


def _names_a_thing(word: Word) -> bool:
    return word.bare not in words.EVERYDAY and (word.bare in words.THINGS or word.bare.endswith(words.THING_ENDINGS))


def _could_be_a_name(word: Word) -> bool:
    """A French family name may be all in capitals, but a short word in capitals is an abbreviation."""
    is_abbreviation = (typed := word.typed.removesuffix("s")).isupper() and len(typed) <= len("UNDP")
    is_ordinary = word.bare in words.OPENERS or word.bare in words.TITLES or _names_a_thing(word)
    return word.has_capital and not is_abbreviation and not is_ordinary


def _arabic_full_names(phrase: list[Word]) -> set[int]:
    found = set()
    for place, (word, following) in enumerate(pairwise(phrase)):
        is_given = word.bare in words.ARABIC_GIVEN_NAMES
        has_article = following.bare.startswith("ال") and following.bare not in ("الى", "الذي", "التي")
        goes_on = following.bare in words.ARABIC_GIVEN_NAMES or following.bare in words.PARTICLES
        if (is_given and goes_on) or (has_article and (word.bare == "عبد" or (is_given and _is_only_a_name(word)))):
            found |= {place, place + 1}
    return found


def _is_only_a_name(word: Word) -> bool:
    return word.bare not in words.EVERYDAY


def _after_titles(phrase: list[Word]) -> set[int]:
    return {
        place
        for place, (title, word) in enumerate(pairwise(phrase), 1)
        if (title.bare in words.TITLES and (_could_be_a_name(word) or word.bare in words.ARABIC_GIVEN_NAMES))
        or (title.bare in words.ALWAYS_BEFORE_A_NAME and not word.bare.startswith("ال"))
    }


def _widened(text: str, phrase: list[Word], marked: set[int]) -> set[int]:
    """With the titles, initials and further names around them, so that replacing a name leaves none of it."""
    wide = set(marked)
    for place, word in enumerate(phrase):
        after_a_link = place - 2 in wide and phrase[place - 1].bare in words.PARTICLES
        if (place - 1 in wide or after_a_link) and (_could_be_a_name(word) or (after_a_link and _is_arabic(word.bare))):
            wide |= {place - 1, place}
        elif place - 1 in wide and _is_arabic(word.bare) and phrase[place - 1].bare in words.PARTICLES:
            wide.add(place)
    for place, word in reversed(list(enumerate(phrase))):
        is_further_name = _could_be_a_name(word) and not opens_a_sentence(text, word.start)
        is_initial = word.is_initial and text[word.end : word.end + 1] == "."
        is_article = word.bare in ("el", "la") and place + 1 in wide and phrase[place + 1].bare in words.TITLES
        if place + 1 in wide and (word.bare in words.TITLES or is_article or is_initial or is_further_name):
            wide.add(place)
    return wide


def _runs(places: set[int]) -> Iterator[Span]:
    starts, ends = (sorted(place for place in places if place + step not in places) for step in (-1, 1))
    return zip(starts, ends, strict=True)


def _is_arabic(word: str) -> bool:
    return bool(words.ARABIC_LETTER.match(word))
