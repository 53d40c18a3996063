"""Sorts a document's paragraphs into clauses. Whatever becomes no part of one is listed as left out."""

import re
import textwrap
from dataclasses import dataclass, field
from itertools import pairwise

from decks.cards.schema import LONGEST_CLAUSE, LONGEST_CLAUSE_NUMBER, LONGEST_HEADING
from decks.policies.numbering import number_after
from decks.policies.reading.document import BULLET, IN_CONTENTS, ITEM, NUMBER, SENTENCE_END, Document, Paragraph

MOST_WORDS_IN_A_HEADING = 12
FEWEST_WORDS_IN_A_RULE = 7  # shorter bullets are the items of one rule
DIGITS, DOTTED = "digits", "dotted"  # series with no word of their own
BARE_NUMBER = re.compile(r"(\d{1,2}|[A-Z](?=\.))\.?\s+")  # only a heading is taken to have one
RUN_IN_HEADING = re.compile(r"((?:[^\s.,:]+ ){0,3}[^\s.,:]+)(?: ?:| [–—-]) (.{20,})")
STOPPED_HEADING = re.compile(r"((?:[^\s.,:]+ ){0,4}[^\s.,:]+)\. (.{20,})")
SYMBOL_BULLET = re.compile(r"^[\uf000-\uf0ff](?= )")  # only Word's own fonts can show it


@dataclass
class ReadClause:
    number: str
    heading: str
    text: str


@dataclass
class ReadPolicy:
    title: str
    clauses: list[ReadClause]
    left_out: list[str]
    warnings: list[str]
    was_numbered: bool


@dataclass
class _Part:
    """A number or a heading, with the paragraphs below it."""

    number: str = ""
    heading: str = ""
    lines: list[str] = field(default_factory=list)
    series: str = ""  # what its number counts, such as articles
    last_item: int = 0  # of a numbered list inside it


def outline(document: Document) -> ReadPolicy:
    left_out = document.left_out + [each.text for each in document.paragraphs if IN_CONTENTS.search(each.text)]
    paragraphs = _with_headings([each for each in document.paragraphs if not IN_CONTENTS.search(each.text)])
    title = paragraphs.pop(0).text if _starts_with_its_title(paragraphs) else ""
    parts = _parts(paragraphs)
    was_numbered = any(part.number for part in parts)
    if not was_numbered:
        parts = [rule for part in parts for rule in _rules_in(part)]
    elif _is_a_preamble(parts):
        left_out += parts.pop(0).lines
    clauses = _clauses(parts, left_out)
    if was_numbered:
        _fill_in_numbers(clauses)
    else:
        for number, clause in enumerate(clauses, 1):
            clause.number = str(number)
    return ReadPolicy(title, clauses, list(dict.fromkeys(left_out)), document.warnings, was_numbered)


def _numbered(paragraph: Paragraph) -> tuple[str, str]:
    """Its number, and the rest."""
    found = NUMBER.match(paragraph.text) or (BARE_NUMBER.match(paragraph.text) if paragraph.rank else None)
    if not found or not found.lastindex:
        return "", paragraph.text
    return found[found.lastindex][:LONGEST_CLAUSE_NUMBER], paragraph.text[found.end() :]


def _series(paragraph: Paragraph, number: str) -> str:
    if re.search(r"[.٫-]", number):
        return DOTTED
    word = paragraph.text.partition(number)[0].strip("( ").lower()
    return word or (DIGITS if number.isdecimal() else "letters")


def _with_headings(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """One with no style has the rank 1, below all that have one."""
    texts = [SYMBOL_BULLET.sub("•", " ".join(paragraph.text.split())) for paragraph in paragraphs]
    return [
        Paragraph(text, paragraph.rank + 1 if _is_a_heading(text, before, has_a_style=paragraph.rank > 0) else 0)
        for paragraph, (before, text) in zip(paragraphs, pairwise(["", *texts]), strict=True)
    ]


def _is_a_heading(text: str, before: str, *, has_a_style: bool) -> bool:
    """With no style to go by, it is a short line that is neither a sentence nor an item."""
    number, words = _numbered(Paragraph(text))
    is_short = len(words.split()) <= MOST_WORDS_IN_A_HEADING and not words.endswith((*".;,،؛", " and", " or"))
    if len(text) > LONGEST_HEADING:
        return False
    if has_a_style:
        return is_short or not words.endswith(SENTENCE_END)
    is_item = ITEM.match(text) or words[:1].islower() or words.endswith(":") or before.endswith(":")
    return is_short and not is_item and bool(number or not text[0].isdigit())


def _starts_with_its_title(paragraphs: list[Paragraph]) -> bool:
    if len(paragraphs) < 2 or not paragraphs[0].rank or _numbered(paragraphs[0])[0]:
        return False
    first, second, *others = paragraphs
    is_like_a_section = any(each.rank == first.rank and not _numbered(each)[0] for each in others)
    return bool(second.rank or not is_like_a_section or first.rank == 1)


def _parts(paragraphs: list[Paragraph]) -> list[_Part]:
    parts, top, run_in = [_Part()], 0, _run_in_headings(paragraphs)
    for paragraph in paragraphs:
        (number, words), above = _numbered(paragraph), parts[-1]
        is_below_a_number = above.number and not (number or above.lines)
        if number and _stays_inside(above, paragraph, number, top):
            above.last_item = int(number) if number.isdecimal() else above.last_item
            above.lines.append(paragraph.text)
        elif is_below_a_number and paragraph.rank and not above.heading:  # “Article 4”, and then its heading
            above.heading = words
        elif number:
            heading, lines = (words, []) if paragraph.rank else _heading_and_text(words, run_in)
            parts.append(_Part(number, heading, lines, _series(paragraph, number)))
            top = int(leading[0]) if (leading := re.match(r"\d+", number)) else top
        elif paragraph.rank > 1 or (paragraph.rank and not is_below_a_number):
            parts.append(_Part("", words))
        else:
            above.lines.append(words)
    return [part for part in parts if part.number or part.heading or part.lines]


def _run_in_headings(paragraphs: list[Paragraph]) -> list[re.Pattern[str]]:
    """“Gifts. Staff take none.” may open with a short sentence. It is a heading if most clauses open so."""
    rules = [words for number, words in (_numbered(each) for each in paragraphs if not each.rank) if number]
    stopped = sum(bool(STOPPED_HEADING.fullmatch(words)) for words in rules)
    return [RUN_IN_HEADING, STOPPED_HEADING] if stopped > max(2, len(rules) / 2) else [RUN_IN_HEADING]


def _heading_and_text(words: str, run_in: list[re.Pattern[str]]) -> tuple[str, list[str]]:
    """“Gifts: Staff take none.”"""
    found = next(filter(None, (pattern.fullmatch(words) for pattern in run_in)), None)
    if found and not found[2][0].islower() and len(found[1]) <= LONGEST_HEADING:
        return found[1], [found[2]]
    return "", [words] if words else []


def _stays_inside(above: _Part, paragraph: Paragraph, number: str, top: int) -> bool:
    """An item of a list inside a clause, or a sentence that starts with “Section 4 applies” or “1.5 million”."""
    found = NUMBER.match(paragraph.text)
    if not (found and above.number) or paragraph.rank > 1:
        return False
    if found["single"] and number.isdecimal():
        is_next_clause = int(number) == top + 1 and (paragraph.rank or not above.heading) and not _is_open(above)
        starts_a_section = not above.lines and above.series not in (DIGITS, DOTTED)
        return int(number) == above.last_item + 1 and not (is_next_clause or starts_a_section)
    is_near = number.startswith((f"{top}.", f"{top + 1}."))
    return paragraph.text[found.end() :][:1].islower() and not is_near


def _is_open(part: _Part) -> bool:
    return not part.lines or not part.lines[-1].endswith(".")


def _is_a_preamble(parts: list[_Part]) -> bool:
    """Such as a cover's date and version. If much comes before the first number, it is kept."""
    first, sizes = parts[0], [sum(map(len, part.lines)) for part in parts]
    return not (first.number or first.heading or first.lines[-1].endswith(":")) and sizes[0] < max(sum(sizes) / 4, 200)


def _rules_in(part: _Part) -> list[_Part]:
    """With no numbers to go by, each paragraph is a clause, and so is each bullet that is long enough."""
    groups: list[list[str]] = []
    for line in part.lines:
        if groups and (ITEM.match(line) or groups[-1][-1].endswith(":")):
            groups[-1].append(line)
        else:
            groups.append([line])
    rules = []
    for group in groups:
        bullets = [BULLET.sub("", line, 1) for line in group if BULLET.match(line)]
        lead = [line for line in group if not BULLET.match(line)]
        if len(bullets) < 2 or len(lead) > 1 or len(" ".join(bullets).split()) < FEWEST_WORDS_IN_A_RULE * len(bullets):
            rules.append(group)
        elif lead and lead[0].endswith(":"):
            rules += [[*lead, bullet] for bullet in bullets]
        else:
            rules += [[line] for line in (*lead, *bullets)]
    return [_Part("", part.heading, lines) for lines in rules] or [part]


def _clauses(parts: list[_Part], left_out: list[str]) -> list[ReadClause]:
    """A section lends its heading to clauses that have none, and its opening words if they end in a colon."""
    clauses: list[ReadClause] = []
    firsts = sum((part.series, part.number) == (DIGITS, "1") for part in parts)
    section, lead, unused = _Part(), list[str](), list[_Part]()
    for part, following in pairwise([*parts, _Part()]):
        if not _is_within(part, section):
            section, lead = _Part(), []
        heading, lines = part.heading or section.heading, [*lead, *part.lines]
        if _is_within(following, part) or not (part.number or part.lines):
            section = _Part(part.number, heading, series=part.series)
            lead = lines[-1:] if part.lines and part.lines[-1].endswith(":") else []
            lines = lines[: len(lines) - len(lead)] if part.lines else []
            unused += [section] if part.heading and not lines else []
        elif not part.lines:  # a short rule, which looked like a heading
            heading, lines = section.heading, [*lead, part.heading or part.number]
        starts_again = section.number and firsts > 1 and part.series == DIGITS != section.series
        number = f"{section.number}.{part.number}"[:LONGEST_CLAUSE_NUMBER] if starts_again else part.number
        for place, text in enumerate(_cut_to_length(lines)):
            clauses.append(ReadClause("" if place else number, heading, text))
    used = {clause.heading for clause in clauses}
    left_out += [f"{each.number} {each.heading}".strip() for each in unused if each.heading not in used]
    return clauses


def _is_within(part: _Part, section: _Part) -> bool:
    if not part.number or not (section.number or section.heading or section.lines):
        return False
    if re.match(rf"{re.escape(section.number.removesuffix('.0'))}[.٫-]", part.number):
        return True
    has_no_rule = not section.lines or section.lines[-1].endswith(":")
    return has_no_rule and section.series not in (DIGITS, DOTTED, part.series)


def _cut_to_length(lines: list[str]) -> list[str]:
    texts: list[str] = []
    for line in (piece for whole in lines for piece in textwrap.wrap(whole, LONGEST_CLAUSE, break_on_hyphens=False)):
        if texts and len(texts[-1]) + len(line) < LONGEST_CLAUSE:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return texts


def _fill_in_numbers(clauses: list[ReadClause]) -> None:
    taken, before = {clause.number for clause in clauses}, ""
    for clause in clauses:
        clause.number = before = clause.number or number_after(before, taken)
        taken.add(before)
