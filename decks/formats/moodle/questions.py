"""How a Moodle question becomes a quiz card, whether it came as GIFT or as XML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON
from decks.formats.moodle.html_text import html_to_text, in_all_languages, is_html
from decks.formats.multiple_choice import quiz_card
from decks.formats.prose import markdown
from decks.formats.prose.text_lines import limit_options
from decks.formats.reading import Problem


@dataclass(frozen=True)
class Answer:
    text: str
    weight: float  # in per cent of the mark
    feedback: str = ""


def words(source: str, markup: str) -> str:
    """Moodle's own format, which is GIFT's default, shows HTML and keeps line breaks."""
    if markup in {"plain", "plain_text"} or (markup == "moodle" and not is_html(source)):
        return source.strip()
    if markup == "markdown":
        return "\n".join(markdown.words_of(line).text for line in source.strip().split("\n"))
    return in_all_languages(source.replace("\n", "<br>") if markup == "moodle" else source)


def choice_card(text: str, answers: Sequence[Answer], explanation: str) -> CardJSON:
    limit_options(len(answers))
    # Beside an answer that earns the full mark, one that earns a part is wrong. With none, the parts add up.
    has_full_mark = any(answer.weight >= 100 for answer in answers)
    right = [
        number
        for number, answer in enumerate(answers, 1)
        if (answer.weight >= 100 if has_full_mark else answer.weight > 0)
    ]
    if not right:
        return {"type": "quiz", "text": text}
    return quiz_card(text, [answer.text for answer in answers], right, explanation or answers[right[0] - 1].feedback)


def true_false_card(text: str, is_true: bool, explanation: str) -> CardJSON:
    return quiz_card(text, [_("True"), _("False")], [1 if is_true else 2], explanation)


def open_card(text: str, answers: Sequence[Answer], explanation: str) -> CardJSON:
    """The best answer is the card's. The reader, who judges a try, is told of others that are as good."""
    top = max((answer.weight for answer in answers), default=0)
    if top <= 0:
        return {"type": "quiz", "text": text}
    best, *others = (answer for answer in answers if answer.weight == top)
    also = _("Also right: %(answers)s") % {"answers": "; ".join(other.text for other in others)} if others else ""
    notes = "\n".join(note for note in (explanation or best.feedback, also) if note)
    return {"type": "quiz", "text": text, "answer": best.text} | ({"explanation": notes} if notes else {})


def with_tolerance(number: str, tolerance: str) -> str:
    return f"{number} (± {tolerance})" if tolerance.strip("0.") else number


def weight(typed: str) -> float:
    try:
        return float(typed.replace(",", "."))
    except ValueError:
        return 0


def category_tags(path: str) -> list[str]:
    """The last part of a path such as $course$/top/Energy, unless Moodle made it up. Two slashes are a real one."""
    name = re.split(r"(?<!/)/(?!/)", path)[-1].replace("//", "/").strip()
    name = html_to_text(name) if is_html(name) else name
    is_made_up = name in {"", "top"} or name.startswith(("$", "Default for "))
    return [] if is_made_up else [name[:100]]


def passed_over(row: int, question_type: str) -> Problem:
    message = _("A question of the type “%(type)s” cannot be played, so it was passed over.")
    return Problem(row, message % {"type": question_type[:40]}, is_error=False)


def media_left_out(row: int) -> Problem:
    return Problem(row, _("A picture or recording was left out. You can add a picture in the studio."), is_error=False)
