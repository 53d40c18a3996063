"""Word's automatic numbering, which is not in a paragraph's text and has to be counted."""

from collections import defaultdict

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element

DEEPEST_INHERITANCE = 10


def value_of(element: Element, *path: str, default: str = "") -> str:
    """The w:val at this path: `default` if the element has none, and "" if there is no such element."""
    found = element.find("/".join(qn(tag) for tag in path))
    return "" if found is None else str(found.get(qn("w:val"), default))


class Lists:
    """Reads the definitions once: python-docx searches for a paragraph's style anew each time."""

    def __init__(self, document: Document) -> None:
        self.styles = {style.get(qn("w:styleId")): style for style in document.styles.element.findall(qn("w:style"))}
        self.formats = _formats(document)
        self.counts: dict[str, dict[str, int]] = defaultdict(dict)  # by list and level

    def number(self, paragraph: Element) -> tuple[str, int | None]:
        """The paragraph's series and ordinal, as a Line has them. Ask once for each paragraph, in order."""
        list_id = self.inherited(paragraph, "w:numPr", "w:numId")
        level = self.inherited(paragraph, "w:numPr", "w:ilvl")[:1] or "0"
        number_format = self.formats.get(list_id, {}).get(level, "decimal")
        if list_id in {"", "0"} or number_format == "none":
            return "", None
        counts = {other: count for other, count in self.counts[list_id].items() if other <= level}
        counts[level] = counts.get(level, 0) + 1
        self.counts[list_id] = counts
        if number_format == "bullet":
            return f"bullet {level}", None
        return f"{'number' if number_format.startswith('decimal') else 'letter'} {level}", counts[level]

    def is_heading(self, paragraph: Element) -> bool:
        style = self.styles.get(value_of(paragraph, "w:pPr", "w:pStyle"))
        return style is not None and value_of(style, "w:name").lower().startswith(("title", "subtitle", "heading"))

    def inherited(self, paragraph: Element, *path: str) -> str:
        value, style_id = value_of(paragraph, "w:pPr", *path), value_of(paragraph, "w:pPr", "w:pStyle")
        for _step in range(DEEPEST_INHERITANCE):
            if value or (style := self.styles.get(style_id)) is None:
                break
            value, style_id = value_of(style, "w:pPr", *path), value_of(style, "w:basedOn")
        return value


def _formats(document: Document) -> dict[str, dict[str, str]]:
    """Such as "decimal" or "lowerLetter", by list and level."""
    if not any(relation.reltype == RELATIONSHIP_TYPE.NUMBERING for relation in document.part.rels.values()):
        return {}
    numbering = document.part.numbering_part.element
    definitions = {
        definition.get(qn("w:abstractNumId")): {
            level.get(qn("w:ilvl")): value_of(level, "w:numFmt") for level in definition.findall(qn("w:lvl"))
        }
        for definition in numbering.findall(qn("w:abstractNum"))
    }
    return {
        used.get(qn("w:numId")): definitions.get(value_of(used, "w:abstractNumId"), {})
        for used in numbering.findall(qn("w:num"))
    }
