"""Moodle's GIFT format: questions between empty lines, with their answers in braces."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from decks.cards.deck_json import as_it_looks
from decks.cards.schema import CardJSON
from decks.formats.moodle import html_text, multilang
from decks.formats.moodle import questions as moodle
from decks.formats.prose.text_lines import MOST_OPTIONS, numbered_lines
from decks.formats.reading import Problem, ReadCard, Reading, passed_over

CATEGORY = "$CATEGORY:"
BLANK = "_____"
TRUTH = {"T": True, "TRUE": True, "F": False, "FALSE": False}

# While a question is taken apart, Unicode's noncharacters stand in for the characters that were escaped.
STAND_INS = {character: chr(0xFDD0 + place) for place, character in enumerate("~=#{}:\\n")}
RESTORED = str.maketrans({stand_in: "\n" if typed == "n" else typed for typed, stand_in in STAND_INS.items()})
ESCAPE = re.compile(r"\\([~=#{}:\\n])")
ANSWERS = re.compile(r"(?<!\\)\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])")
ASKED = re.compile(r"[?؟.:](?:</\w+>)* ?\{[^{}]*\}\Z")
UNSIGNED = re.compile(r"(?<=\{)\s*+[^=~#{}]++(?=[=~])")  # before the first answer
MARKUP = re.compile(r"\[(html|moodle|plain|markdown)\]")
ANSWER = re.compile(r"([=~])\s*(?:%(-?[\d.,]{1,12})%)?([^=~]*)")


class Unplayable(Exception):
    """Names the question's type."""


def recognises(text: str) -> bool:
    return ANSWERS.search(text) is not None or text.lstrip().startswith((CATEGORY, "::"))


def read(text: str) -> Reading:
    reading = Reading(deck={"kind": "quiz"})
    tags: list[str] = []
    for row, source in _blocks(as_it_looks(text), reading.problems):
        if source.startswith(CATEGORY):
            tags = moodle.category_tags(source.removeprefix(CATEGORY))
            continue
        source = ESCAPE.sub(lambda escape: STAND_INS[escape[1]], source)
        if source.count("{") != source.count("}"):
            message = _(
                "The braces of this question do not match. Put its answers between { and }, with no empty line."
            )
            reading.problems.append(Problem(row, message))
            continue
        if unsigned := UNSIGNED.search(source):
            reading.problems.append(passed_over(row, unsigned[0].translate(RESTORED)))
            source = source[: unsigned.start()] + source[unsigned.end() :]
        try:
            reading.cards.append(ReadCard(row, _card(source) | ({"tags": tags} if tags else {})))
        except Unplayable as question_type:
            reading.problems.append(moodle.passed_over(row, str(question_type)))
        else:
            if html_text.has_media(source):
                reading.problems.append(moodle.media_left_out(row))
    return multilang.with_translations(reading)


def _blocks(text: str, problems: list[Problem]) -> Iterator[tuple[int, str]]:
    first_row, lines = 0, list[str]()
    for row, line in [*numbered_lines(text), (0, "")]:
        if line.startswith("//"):
            continue
        if line and not line.startswith(CATEGORY):
            if lines and "{" not in line and _is_complete(lines):
                problems.append(passed_over(row, line))
                continue
            first_row = first_row if lines else row
            lines.append(line)
            continue
        if lines:
            yield first_row, " ".join(lines)
            lines = []
        if line:
            yield row, line


def _is_complete(lines: list[str]) -> bool:
    """Words after the answers make a gap in the question, unless the question has ended before them."""
    return (
        lines[-1].endswith("}")
        and lines[-1][-2:] != "\\}"
        and ASKED.search(" ".join(lines[-MOST_OPTIONS:])) is not None
    )


def _card(source: str) -> CardJSON:
    title = ""
    if source.startswith("::") and "::" in source[2:]:
        title, source = source[2:].split("::", 1)
    if "{" not in source:
        raise Unplayable(_("description"))
    if source.count("{") > 1:
        raise Unplayable(_("embedded answers"))
    before, rest = source.split("{")
    inside, _brace, after = rest.partition("}")
    markup = named[1] if (named := MARKUP.match(before.lstrip())) else "moodle"
    has_gap = bool(_words(after, markup))
    text = _words(before + BLANK + after if has_gap else before, markup) or _words(title, markup)
    answers, _hashes, general_feedback = inside.partition("####")
    return _answered(text, answers.strip(), _words(general_feedback, markup), markup)


def _answered(text: str, source: str, explanation: str, markup: str) -> CardJSON:
    if not source:
        raise Unplayable(_("essay"))
    verdict, *feedback = source.split("#")
    if (is_true := TRUTH.get(verdict.strip().upper())) is not None:
        # The first feedback is for a wrong try, the second for a right one.
        return moodle.true_false_card(text, is_true, explanation or _words("".join(feedback[1:2]), markup))
    if source.startswith("#"):
        numbers = [
            moodle.Answer(_number(answer.text), answer.weight, answer.feedback)
            for answer in _answers(source[1:].strip(), markup)
        ]
        return moodle.open_card(text, numbers, explanation)
    answers = _answers(source, markup)
    if "~" in source:
        return moodle.choice_card(text, answers, explanation)
    if len(answers) > 1 and all("->" in answer.text for answer in answers):
        raise Unplayable(_("matching"))
    return moodle.open_card(text, answers, explanation)


def _answers(source: str, markup: str) -> list[moodle.Answer]:
    answers = []
    for sign, percentage, rest in ANSWER.findall(source if source.startswith(("=", "~")) else f"={source}"):
        words, _hash, feedback = rest.partition("#")
        weight = moodle.weight(percentage) if percentage else 100 if sign == "=" else 0
        if text := _words(words, markup):
            answers.append(moodle.Answer(text, weight, _words(feedback, markup)))
    return answers


def _number(typed: str) -> str:
    """3.14:0.01 has a tolerance, and 1..5 is a range."""
    number, _colon, tolerance = typed.partition(":")
    low, dots, high = number.partition("..")
    if dots:
        return _("%(low)s to %(high)s") % {"low": low.strip(), "high": high.strip()}
    return moodle.with_tolerance(number.strip(), tolerance.strip())


def _words(source: str, markup: str) -> str:
    source = source.strip()
    if named := MARKUP.match(source):
        source, markup = source[named.end() :], named[1]
    return moodle.words(source.translate(RESTORED), markup)
