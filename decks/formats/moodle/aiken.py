"""Moodle's Aiken format: a question, options from "A." on, and a line such as "ANSWER: B"."""

import re
from dataclasses import dataclass, field
from string import ascii_uppercase

from django.utils.translation import gettext as _

from decks.formats.multiple_choice import quiz_card
from decks.formats.prose import markdown
from decks.formats.prose.text_lines import numbered_lines, read_line
from decks.formats.reading import Problem, ReadCard, Reading

OPTION = re.compile(r"([A-Z])[.)]\s+(.+)")
ANSWER = re.compile(r"ANSWER:\s*([A-Z])")


@dataclass
class Question:
    row: int
    lines: list[str] = field(default_factory=list)
    options: dict[str, str] = field(default_factory=dict)  # by letter
    answer: str = ""


def recognises(text: str) -> bool:
    """Strictly so. Numbered questions, labels, Markdown and wrapped options are for the reader of plain text."""
    questions = _questions(text)
    answered = sum(1 for question in questions if question.answer)
    return 2 * answered >= max(len(questions), 1) and all(
        len(question.lines) == 1
        and question.options
        and ascii_uppercase.startswith("".join(question.options))
        and next(read_line(question.row, question.lines[0], after_gap=False)).is_plain
        and not question.lines[0].startswith("#")
        and all(markdown.words_of(typed).text == typed for typed in (*question.lines, *question.options.values()))
        for question in questions
    )


def read(text: str) -> Reading:
    reading = Reading(deck={"kind": "quiz"})
    for question in _questions(text):
        words, letters = " ".join(question.lines), list(question.options)
        if question.answer in letters:
            card = quiz_card(words, list(question.options.values()), [letters.index(question.answer) + 1])
        else:
            card = {"type": "quiz", "text": words}
            message = _("This question needs a line such as “ANSWER: A” that names one of its options.")
            reading.problems.append(Problem(question.row, message))
        reading.cards.append(ReadCard(question.row, card))
    return reading


def _questions(text: str) -> list[Question]:
    questions: list[Question] = []
    for row, line in numbered_lines(text):
        if not line:
            continue
        last = questions[-1] if questions and not questions[-1].answer else None
        if last and (answer := ANSWER.fullmatch(line)):
            last.answer = answer[1]
        elif last and (option := OPTION.fullmatch(line)) and option[1] not in last.options:
            last.options[option[1]] = option[2]
        elif last and not last.options:
            last.lines.append(line)
        else:
            questions.append(Question(row, [line]))
    return questions
