"""The numbers that Word shows before paragraphs, such as “4.2” or “(b)”. They are not in the text."""

import re
from collections import defaultdict
from string import ascii_lowercase

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.xmlchemy import BaseOxmlElement as Element

from decks.formats.prose.word_lists import Lists, value_of

UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
}


class Numbers:
    def __init__(self, document: Document, lists: Lists) -> None:
        self.lists = lists
        has_any = any(each.reltype == RELATIONSHIP_TYPE.NUMBERING for each in document.part.rels.values())
        parts = list(document.part.numbering_part.element) if has_any else []
        self.definitions = {each.get(qn("w:abstractNumId")): each for each in parts if each.tag == qn("w:abstractNum")}
        self.unstarted = {each.get(qn("w:numId")): each for each in parts if each.tag == qn("w:num")}
        self.uses = dict(self.unstarted)
        self.counts: dict[str, dict[int, int]] = defaultdict(dict)  # lists that share a definition count on together

    def label(self, paragraph: Element) -> str:
        """Ask once for each paragraph, in order."""
        list_id = self.lists.inherited(paragraph, "w:numPr", "w:numId")
        if (use := self.uses.get(list_id)) is None:
            return ""
        definition = value_of(use, "w:abstractNumId")
        defined = (*self.definitions.get(definition, ()), *use.iter(qn("w:lvl")))
        levels = {_level_of(each): each for each in defined if each.tag == qn("w:lvl")}
        level = int(self.lists.inherited(paragraph, "w:numPr", "w:ilvl") or 0)
        if level not in levels:
            return ""
        if value_of(levels[level], "w:numFmt") == "bullet":
            return "•"
        counts = self.counts[definition]
        if self.unstarted.pop(list_id, None) is not None:
            for override in use.findall(qn("w:lvlOverride")):
                if start := value_of(override, "w:startOverride"):
                    counts[_level_of(override)] = int(start) - 1
        counts[level] = counts.get(level, _start(levels[level]) - 1) + 1
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]

        def written(place: re.Match[str]) -> str:
            shown = levels.get(int(place[1]) - 1, levels[level])
            is_legal = levels[level].find(qn("w:isLgl")) is not None
            count = counts.setdefault(_level_of(shown), _start(shown))
            return _written(count, "decimal" if is_legal else value_of(shown, "w:numFmt"))

        label = re.sub(r"%(\d)", written, value_of(levels[level], "w:lvlText")).strip()
        return f"{label}." if label.isalnum() else label


def _level_of(element: Element) -> int:
    return int(element.get(qn("w:ilvl"), 0))


def _start(level: Element) -> int:
    return int(value_of(level, "w:start") or 1)


def _written(count: int, number_format: str) -> str:
    if alphabet := ALPHABETS.get(number_format):
        return alphabet[(count - 1) % len(alphabet)]
    if number_format.endswith("Roman") and count < 40:
        roman = "x" * (count // 10) + UNITS[count % 10]
        return roman.upper() if number_format == "upperRoman" else roman
    return "" if number_format == "none" else str(count)
