"""What each reader of a policy gives back, whatever the format."""

import re
from dataclasses import dataclass, field

TITLE = 1000  # the highest rank
CLAUSE_WORDS = (
    r"article|art\.|section|clause|rule|chapter|part|principle|standard|§|chapitre|titre|règle|principe|"
    r"artículo|artigo|capítulo|sección|cláusula|regla|(?:ال)?(?:مادة|بند|فصل|باب)"
)
ORDINAL_WORDS = r"premier|1er|primero|ال(?:أول|ثاني|ثالث|رابع|خامس|سادس|سابع|ثامن|تاسع|عاشر|حادي)[ىة]?(?: عشرة?)?"
DIGITS = r"\d{1,3}(?:[.٫]\d{1,3})*"
NUMBER = re.compile(
    rf"(?:(?i:{CLAUSE_WORDS})\s*\(?(?P<named>(?i:{ORDINAL_WORDS})|{DIGITS}|[IVX]+)\)?"
    rf"|(?P<dotted>(?:\d{{1,3}}|[A-Z])(?:[.٫-]\d{{1,3}})+)"
    rf"|\(?(?P<single>\d{{1,3}}|[IVX]+)(?=\s?[.)\-–]))"
    r"(?:\s?[.):\-–—]+\s*(?!\d)|[.)]?\s+|$)"
)
BULLET = re.compile(r"[•●▪■◦‣·*\-–—\uf000-\uf0ff]\s+")
ITEM = re.compile(rf"{BULLET.pattern}|\(?(?:[^\W\d_]|[ivx]+)[.)]\s|[أ-ي]\s?-\s")
SENTENCE_END = tuple(".;:!?؟؛")
IN_CONTENTS = re.compile(
    r"(?:[.…] ?){4}\s?\d{1,3}$|\w\t\d{1,3}$|^(?:(?:table of )?contents|table des matières|sommaire|índice|المحتويات)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Paragraph:
    text: str  # with its number, if it has one
    rank: int = 0  # a heading's is above 0, and the higher the more it stands out


@dataclass
class Document:
    paragraphs: list[Paragraph] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # such as page headers and footnotes
    warnings: list[str] = field(default_factory=list)
