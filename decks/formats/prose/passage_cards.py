"""Makes a card of one typed passage, and says what did not fit on it."""

import itertools
import re
from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON
from decks.formats.multiple_choice import quiz_card, with_hints
from decks.formats.prose.passages import Item, Passage, joined
from decks.formats.prose.text_lines import FULL_LINE, ORDINALS, Line, limit_options, without_mark
from decks.formats.reading import Problem, excerpt
from decks.formats.sheets.vocabulary import JOINING_WORDS, NAME_AND_WORDS

NO_ANSWER = {"none", "no", "n/a", "-", "aucune", "ninguna", "keine", "ingen"}
UNDECIDED = re.compile(r"\W*(?:not (?:yet )?decided|undecided|non décidée?|sin decidir)(?: yet)?\W*", re.IGNORECASE)


class CardMaker:
    def __init__(self, passage: Passage, problems: list[Problem]) -> None:
        limit_options(len(passage.options))
        self.passage, self.problems = passage, problems
        self.text = joined(passage.question)
        self.options = [without_mark(joined(option))[0] for option in passage.options]
        self.unused: dict[str, list[Item]] = defaultdict(list)
        for item in filter(joined, passage.labelled):
            self.unused[item[0].label].append(item)

    def card(self, kind: str) -> CardJSON:
        card = {"conduct": self._conduct, "quiz": self._quiz, "dilemma": self._dilemma}[kind]()
        card |= {name: self._take(name) for name in ("key", "source", "content_note")}
        card["sensitive"] = bool(card["content_note"])
        card["tags"] = [tag.strip() for tag in re.split(r"[;,\n]", self._take("tags")) if tag.strip()]
        for items in self.unused.values():
            for item in items:
                self._warn(item[0].row, _("This line has no place on this type of card, so it was left out."))
        self._name_guesses()
        return {name: value for name, value in card.items() if value}

    def _name_guesses(self) -> None:
        for item in (self.passage.question, *self.passage.options, *self.passage.labelled):
            for above, line in itertools.pairwise(item):
                if not self._surely_goes_on(item, above, line):
                    message = _("“%(text)s” was read as part of the line above it.")
                    self._warn(line.row, message % {"text": excerpt(line.text)})
        for first, *_wrapped in self.passage.labelled:
            if first.label == "answer" and first.series:
                self._warn(first.row, _("This line repeats an option’s letter, so it was taken as the answer."))
        letters = [item[0] for item in self.passage.options]
        for above, line in itertools.pairwise(letters):
            if not line.follows(above):
                self._warn(line.row, _("This option’s letter or number does not follow the one above it."))
        if self.options and self.passage.options[0][0].is_plain:
            self._warn(self.passage.opening.row, _("The lines under this question were taken as its options."))
        if self.passage.opening.is_plain and any(line.after_gap for line in self.passage.question[1:]):
            self._warn(self.passage.opening.row, _("Several paragraphs were taken as the text of this card."))

    def _surely_goes_on(self, item: Item, above: Line, line: Line) -> bool:
        if not above.text or line.label or (len(above.text) >= FULL_LINE and line.is_wrapped_from(above)):
            return True
        if line.is_wrapped_from(above):
            return above.is_unfinished or not item[0].series or item is self.passage.question
        if item is not self.passage.question or above.is_question or line.looks_labelled:
            return False
        opening = self.passage.opening
        return line.after_gap or not opening.is_plain or (opening.after_gap and above.text.endswith("."))

    def right_options(self) -> list[int]:
        options = self.passage.options
        marked = [n for n, item in enumerate(options, 1) if item[0].is_right or without_mark(joined(item))[1]]
        if len(marked) == len(options):  # then the marks are only bullets
            marked = []
        named = self._named(answers.pop(0)) if (answers := self.unused["answer"] or self.unused["policy"]) else []
        if marked and named and set(marked) != set(named):
            message = _("One option is marked as right, and the answer names another. Keep one of the two.")
            self.problems.append(Problem(self.passage.opening.row, message))
            return []
        if marked or named:
            return sorted({*marked, *named})
        emphasised = [n for n, item in enumerate(options, 1) if item[0].is_emphasised]
        if 0 < len(emphasised) < len(options):
            self._warn(self.passage.opening.row, _("What is bold, underlined or highlighted was taken as right."))
            return emphasised
        return []

    def _conduct(self) -> CardJSON:
        if not self.options and (self.passage.opening.label == "wild" or "answer" in self.unused):
            fields = self._take("fields")
            value = int(fields) if fields.isdecimal() and len(fields) < 3 else fields
            return {"type": "wild", "text": self.text, "answer": self._take("answer"), "fields": value}
        is_undecided = any(UNDECIDED.fullmatch(joined(item)) for item in self.unused["policy"][:1])
        if is_undecided:
            self.unused["policy"].pop(0)
        return {
            "type": "scenario",
            "undecided": is_undecided,
            "text": self.text,
            "options": self.options,
            "policy_options": self.right_options(),
            "guidance": self._take("guidance", "explanation", "reason"),
            "discussion": self._take("discussion"),
            "contact_role": self._take("contact_role"),
            "policy_url": self._take("policy_url"),
        }

    def _quiz(self) -> CardJSON:
        right = self.right_options() if self.options else []
        explanation = self._take("explanation", "guidance", "reason")
        card: CardJSON = {"type": "quiz", "text": self.text, "explanation": explanation}
        if not self.options:
            card["answer"] = self._take("answer")
        elif right:
            card = quiz_card(self.text, self.options, right, explanation)
        else:
            self._warn(self.passage.opening.row, _("No option is marked as right, so the options were left out."))
        hints = [joined(item) for item in self.unused.pop("clues", [])]
        if len(hints) > 1 and "clues" in card:
            self._warn(self.passage.opening.row, _("This card has its own clues, so its options were left out."))
        return with_hints(card, hints)

    def _dilemma(self) -> CardJSON:
        positions = [self._take("position_a"), self._take("position_b")]
        if len(self.options) == 2 and not any(positions):
            positions = self.options
        elif self.options:
            self._warn(self.passage.opening.row, _("A dilemma has two positions, so these options were left out."))
        guidance = self._take("guidance", "explanation", "reason")
        card = {"type": "dilemma", "text": self.text, "guidance": guidance, "discussion": self._take("discussion")}
        return card | {"position_a": positions[0], "position_b": positions[1]}

    def _named(self, item: Item) -> list[int]:
        """The options that an answer names: "B", "2 and 3", "b) Stay", or an option's own words."""
        typed = joined(item)
        by_words = [n for n, option in enumerate(self.options, 1) if _folded(option) == _folded(typed)]
        names = [name for name in re.findall(r"\w+", typed.lower()) if name not in JOINING_WORDS]
        by_name = [self._place(name) for name in names]
        if not all(by_name) and not by_words and (start := NAME_AND_WORDS.fullmatch(typed)):
            by_name = [self._explained(self._place(start["name"].lower()), start["words"], item[0])]
        by_name = by_name if all(by_name) else []
        if by_name and by_words and by_name != by_words:
            if typed.isdecimal() != self.passage.options[0][0].is_number:
                return by_words if typed.isdecimal() else by_name
            message = _(
                "The answer “%(answer)s” is one option's number and another's text. Put * before the right one."
            )
        elif by_name or by_words or _folded(typed) in NO_ANSWER:
            return by_name or by_words
        else:
            message = _("The answer “%(answer)s” is not one of this card's options.")
        self.problems.append(Problem(item[0].row, message % {"answer": typed[:60]}))
        return []

    def _explained(self, place: int, words: str, line: Line) -> int:
        """After an option's letter come its own words, or the reason, or both. Another option's words undo it."""
        options = [_folded(option) for option in self.options]
        if not place or (_folded(words) in options and _folded(words) != options[place - 1]):
            return 0
        reason = re.sub(rf"\A{re.escape(options[place - 1])}(?:\W*\Z|\)?(?:[.:;]| [-–—]) )", "", words, flags=re.I)
        if reason:
            self.unused["reason"].insert(0, [replace(line, text=reason)])
        return place

    def _place(self, name: str) -> int:
        """Where the option with this letter or number stands, or 0."""
        ordinal = int(name) if name.isdecimal() and len(name) < 5 else ORDINALS.get(name, 0)
        shown = [item[0].ordinal for item in self.passage.options]
        if shown and shown[0] == 1:
            return shown.index(ordinal) + 1 if ordinal in shown else 0
        if name.isdecimal() and ordinal in shown:  # a list that goes on counting from the card before
            return shown.index(ordinal) + 1
        return ordinal if ordinal <= len(shown) else 0

    def _take(self, *labels: str) -> str:
        return "\n".join(joined(item) for label in labels for item in self.unused.pop(label, []))

    def _warn(self, row: int, message: str) -> None:
        self.problems.append(Problem(row, message, is_error=False))


def _folded(text: str) -> str:
    return text.casefold().strip(" .")
