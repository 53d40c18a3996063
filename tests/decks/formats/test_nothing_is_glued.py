"""The rule of all readers: a line or cell is understood or named in the preview, and never joins its neighbour.

Made-up cards are written out in many ways, with remarks strewn among them. Every piece has a number of its own.
"""

import csv
from io import StringIO
from itertools import count
from random import Random

import pytest

from tests.decks.formats.making import read, word_file

REMARKS = ["Difficulty: {}", "Checked by {}", "See page {}.", "[Slide {}]", "Sværhedsgrad: {}", "ملاحظة {}", "Well {}!"]
QUESTIONS = ["{n}. {text}", "Q{n}: {text}", "**{n}) {text}**", "### Question {n}: {text}"]
OPTIONS = ["{letter}) {text}", "{letter}.{text}", "- {letter}. {text}", "Response {letter}: {text}", "- {text}"]
ANSWERS = ["Answer: {}", "Best answer: {}", "**Bonne réponse :** {}", "The correct answer is {}.", "الجواب: {}"]


class Author:
    def __init__(self, seed):
        self.random, self.numbers = Random(seed), count(1000)
        self.cards = [
            (f"Gift {self.number()}?", [f"Choose {self.number()}" for _ in "abc"], self.random.randrange(3))
            for _ in range(3)
        ]
        self.remarks = []

    def number(self):
        return next(self.numbers)

    def remark(self):
        self.remarks.append(self.random.choice(REMARKS).format(self.number()))
        return self.remarks[-1]

    def strewn(self, lines, share=0.2):
        return [each for line in lines for each in ([line, self.remark()] if self.random.random() < share else [line])]

    def typed(self):
        question, option, answer = map(self.random.choice, (QUESTIONS, OPTIONS, ANSWERS))
        gap, has_key, lines, key = self.random.choice([[], [""]]), self.random.random() < 0.3, [], ["Answer key"]
        for n, (text, options, right) in enumerate(self.cards, 1):
            body = [option.format(letter=letter, text=each) for letter, each in zip("ABC", options, strict=True)]
            key.append(f"{n}. {'ABC'[right]}")
            lines += [
                question.format(n=n, text=text),
                *self.strewn(body + [answer.format("ABC"[right])] * (not has_key)),
            ]
            lines += gap
        return lines + self.strewn(key) if has_key else lines

    def as_text(self):
        return "\n".join(self.typed())

    def as_word(self):
        return word_file(*(line.replace("**", "").removeprefix("### ") for line in self.typed()))

    def as_aiken(self):
        blocks = (
            [text, *self.strewn([*map("{}. {}".format, "ABC", options), f"ANSWER: {'ABC'[right]}"], 0.05), ""]
            for text, options, right in self.cards
        )
        return "\n".join(line for block in blocks for line in block)

    def as_gift(self):
        questions = (
            text + " {" + " ".join("~="[place == right] + each for place, each in enumerate(options)) + "}"
            for text, options, right in self.cards
        )
        return "\n\n".join("\n".join(self.strewn([question], 0.5)) for question in questions)

    def rows(self):
        rows = [["Question", "A", "B", "C", "Answer"]]
        rows += [[text, *options, "ABC"[right]] for text, options, right in self.cards]
        self.random.choice(rows[1:]).append(self.remark())
        return rows

    def as_csv(self):
        file = StringIO()
        csv.writer(file, delimiter=self.random.choice(",;\t")).writerows([[self.remark()], *self.rows()])
        return file.getvalue()

    def as_markdown_table(self):
        header, *body = (f"| {' | '.join(cells)} |" for cells in self.rows())
        return "\n".join([self.remark(), "", header, "|---" * 5 + "|", *body, self.remark()])


@pytest.mark.parametrize(
    ("form", "seeds"),
    [("text", 150), ("word", 15), ("aiken", 30), ("gift", 15), ("csv", 15), ("markdown_table", 15)],
)
def test_every_piece_is_in_its_own_field_or_is_named(form, seeds):
    for seed in range(seeds):
        author = Author(seed)
        file = getattr(author, f"as_{form}")()
        reading = read(file, "cards.txt", kind="conduct")
        said = " ".join(problem.message for problem in reading.problems)
        assert [remark for remark in author.remarks if remark not in said] == [], file
        assert len(reading.cards) == len(author.cards), file
        for card, (text, options, right) in zip(reading.cards, author.cards, strict=True):
            wanted = {"type": "scenario", "text": text, "options": options, "policy_options": [right + 1]}
            if card.content["type"] == "quiz":
                wanted = {"type": "quiz", "text": text, "answer": options[right]}
                assert card.content["clues"][0] == "One of these: " + " · ".join(options), file
            assert {name: card.content[name] for name in card.content.keys() - {"key", "clues"}} == wanted, file
