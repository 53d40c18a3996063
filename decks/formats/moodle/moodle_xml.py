"""Moodle XML. A card's row is the line on which its <question> opens."""

from io import BytesIO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.sax import SAXException, SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax
from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON
from decks.formats.moodle import multilang
from decks.formats.moodle import questions as moodle
from decks.formats.moodle.html_text import has_media
from decks.formats.reading import Problem, ReadCard, Reading, Unreadable
from games.dilemma.cards import CLUES

PLAYABLE = {"multichoice", "truefalse", "shortanswer", "numerical"}


class TreeWithLines(ContentHandler):
    """ElementTree's own parser forgets where an element stood."""

    def __init__(self) -> None:
        super().__init__()
        self.builder, self.locator = TreeBuilder(), Locator()
        self.lines: dict[Element, int] = {}

    def setDocumentLocator(self, locator: Locator) -> None:  # noqa: N802
        self.locator = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        element = self.builder.start(name, dict(attrs.items()))
        if name == "question":
            self.lines[element] = self.locator.getLineNumber() or 1

    def endElement(self, name: str) -> None:  # noqa: N802
        self.builder.end(name)

    def characters(self, content: str) -> None:
        self.builder.data(content)


def read(data: bytes) -> Reading:
    reading = Reading(deck={"kind": "quiz"})
    tags: list[str] = []
    for row, question in _questions(data):
        question_type = question.get("type", "")
        if question_type == "category":
            tags = moodle.category_tags(question.findtext("category/text", ""))
        elif question_type in PLAYABLE:
            _add_card(reading, row, question, tags)
        else:
            reading.problems.append(moodle.passed_over(row, question_type))
    return multilang.with_translations(reading)


def _questions(data: bytes) -> list[tuple[int, Element]]:
    tree = TreeWithLines()
    try:
        sax.parse(BytesIO(data.lstrip()), tree)
    except DefusedXmlException:
        raise Unreadable(_("This XML declares entities, which are not read. Export it from Moodle again.")) from None
    except (SAXException, LookupError, ValueError) as error:  # the last two for an encoding that Expat lacks
        line = error.getLineNumber() if isinstance(error, SAXParseException) else 1
        raise Unreadable(_("This XML is damaged at line %(line)s. Export it again.") % {"line": line}) from None
    root = tree.builder.close()
    if root.tag != "quiz":
        raise Unreadable(_("This is not Moodle XML. In Moodle's question bank, export as “Moodle XML format”."))
    return [(tree.lines[question], question) for question in root.findall("question")]


def _add_card(reading: Reading, row: int, question: Element, category: list[str]) -> None:
    card = _card(question)
    hints = [text for hint in question.findall("hint") if (text := _words(hint))]
    if hints and question.get("type") == "multichoice":
        # Such a question may make no sense without its options, so their list stays the first clue.
        hints = [*card.get("clues", [])[:1], *hints]
    if len(hints) > CLUES:
        message = _("A card has two clues, so the later hints were left out.")
        reading.problems.append(Problem(row, message, is_error=False))
    if any(has_media(text.text or "") for text in question.iter("text")):
        reading.problems.append(moodle.media_left_out(row))
    extras = {
        "key": question.findtext("idnumber", "").strip(),
        "clues": [*hints, *card.get("clues", [])[len(hints) :]][:CLUES],
        "tags": [*category, *(text for tag in question.findall("tags/tag") if (text := _words(tag)))],
    }
    reading.cards.append(ReadCard(row, card | {name: value for name, value in extras.items() if value}))


def _card(question: Element) -> CardJSON:
    text = _words(question.find("questiontext")) or _words(question.find("name"))
    explanation = _words(question.find("generalfeedback"))
    is_choice = question.get("type") == "multichoice"
    answers = [
        moodle.Answer(
            moodle.with_tolerance(_with_unit(words, question), answer.findtext("tolerance", "").strip()),
            moodle.weight(answer.get("fraction", "0")),
            _words(answer.find("feedback")),
        )
        for answer in question.findall("answer")
        if (words := _words(answer, "html" if is_choice else "plain_text"))
    ]
    if is_choice:
        return moodle.choice_card(text, answers, explanation)
    right = next((answer for answer in answers if answer.weight > 0), None)
    if question.get("type") == "truefalse" and right and right.text.lower() in {"true", "false"}:
        return moodle.true_false_card(text, right.text.lower() == "true", explanation or right.feedback)
    return moodle.open_card(text, answers, explanation)


def _with_unit(number: str, question: Element) -> str:
    """The answer is given in the unit that counts once."""
    units = question.findall("units/unit")
    names = (
        unit.findtext("unit_name", "").strip() for unit in units if moodle.weight(unit.findtext("multiplier", "")) == 1
    )
    parts = [number, next(names, "")]
    return " ".join(parts[::-1] if question.findtext("unitsleft", "").strip() == "1" else parts).strip()


def _words(element: Element | None, default_format: str = "html") -> str:
    if element is None or (text := element.find("text")) is None:
        return ""
    source = "".join(text.itertext())
    return moodle.words(source, "html" if "multilang" in source else element.get("format", default_format))
