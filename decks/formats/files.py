"""The way in for every deck file: its format is told by its content, and its reader's result is finished."""

import logging
import re
from pathlib import PureWindowsPath

from django.utils.translation import gettext as _

from decks.cards.deck_json import FORMAT, DeckJSON
from decks.formats import archives, deck_zip, json_file
from decks.formats.decoding import decode
from decks.formats.finishing import finish
from decks.formats.moodle import aiken, gift, moodle_xml
from decks.formats.prose import markdown, plain_text
from decks.formats.reading import LARGEST_FILE, LARGEST_ZIP, Decisions, Reading, Unreadable, passed_over
from decks.formats.sheets import delimited, ods, tables

logger = logging.getLogger(__name__)

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')
MARKUP_START = re.compile(r"\s*<(\?xml|!--|!doctype|quiz|html|table)", re.IGNORECASE)
CODE_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)  # around what is copied from a chat
MOODLE_ROOT = re.compile(r"<quiz[\s>/]")


def read_file(name: str, data: bytes, decisions: Decisions) -> Reading:
    """Every card that the file holds, checked and with a key. Raises Unreadable, and nothing else."""
    path = PureWindowsPath(name)  # takes either kind of slash
    if path.suffix.lower() == ".zip" and data.startswith(ZIP):
        if len(data) > LARGEST_ZIP:
            raise Unreadable(_("This file is larger than %(size)d MB.") % {"size": LARGEST_ZIP // 1024 // 1024})
    elif len(data) > LARGEST_FILE:
        raise Unreadable(_("This file is larger than the limit of 5 MB. Remove any pictures, or split it."))
    try:
        return finish(_read(path.suffix.lower(), data, decisions), default_title=path.stem)
    except Unreadable:
        raise
    except Exception as cause:
        # The libraries beneath raise errors of almost every class on a damaged file.
        logger.info("A deck file could not be read.", exc_info=True)
        raise Unreadable(_("This file is damaged. Open it in the program that made it, and save it anew.")) from cause


def as_deck_json(reading: Reading) -> DeckJSON:
    return {"format": FORMAT, **reading.deck, "cards": [card.content for card in reading.cards]}


def _read(extension: str, data: bytes, decisions: Decisions) -> Reading:
    if data.startswith(ZIP):
        return _read_archive(data, decisions)
    if data.startswith(OLD_OFFICE):
        raise Unreadable(
            _(
                "This is an old Excel or Word file (.xls or .doc), or one with a password. "
                "Open it, choose File → Save As, and save it as .xlsx or .docx with no password."
            )
        )
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise Unreadable(_("PDF and RTF files cannot be imported. Copy the text and paste it, or save it as .docx."))
    text, about_encoding = decode(data, decisions)
    reading = _read_text(extension, CODE_FENCE.sub("", text), data, decisions)
    reading.problems += about_encoding.problems
    reading.choices += about_encoding.choices
    return reading


def _read_archive(data: bytes, decisions: Decisions) -> Reading:
    names, unpacked = archives.unpack(data)
    if deck := deck_zip.deck_among(names):
        return deck_zip.read(unpacked, deck)
    if "xl/workbook.xml" in names:
        from decks.formats.sheets import xlsx  # openpyxl is large, and loads Pillow

        return tables.read_workbook(xlsx.sheets(unpacked), decisions)
    if any(name.startswith("word/document") for name in names):
        from decks.formats.prose import word  # with lxml, it would cost every server 7 MB

        return word.read(unpacked, decisions)
    if "content.xml" in names and (found := ods.sheets(unpacked)):
        return tables.read_workbook(found, decisions)
    raise Unreadable(_("This kind of file cannot be imported. Save it as .xlsx, .ods, .docx or .csv."))


def _is_a_file(fenced: str) -> bool:
    """As opposed to typed cards, or to code that a question quotes."""
    if JSON_START.match(fenced):
        return '"cards"' in fenced
    return gift.recognises(fenced) or delimited.separator_of_header(fenced) is not None


def _read_text(extension: str, text: str, data: bytes, decisions: Decisions) -> Reading:
    if not text.strip():
        raise Unreadable(_("This file is empty."))
    if JSON_START.match(text):
        return json_file.read(text)
    if MARKUP_START.match(text):
        if MOODLE_ROOT.search(text):
            return moodle_xml.read(data)
        raise Unreadable(_("This is a web page, or XML that is not a Moodle quiz. Save it as .xlsx, .docx or .csv."))
    inside, around = markdown.fenced(text)
    if around and _is_a_file(inside):
        reading = _read_text(extension, inside, data, decisions)
        reading.problems += [passed_over(None, line.text) for line in around]
        return reading
    separator = delimited.separator_of_header(text)
    if separator and not (separator == "|" and markdown.has_table(text)):
        return tables.read_text(text, separator, decisions)
    if extension == ".json":
        return json_file.read(text)
    if gift.recognises(text):
        return gift.read(text)
    if aiken.recognises(text):
        return aiken.read(text)
    if plain_text.recognises(text):
        return plain_text.read(text, decisions)
    if separator := delimited.steady_separator(text, delimited.SEPARATORS if extension == ".csv" else "\t"):
        return tables.read_text(text, separator, decisions)
    if items := plain_text.list_items(text):
        return plain_text.read_lines(items, decisions)
    raise Unreadable(
        _(
            "No cards were found. Start a table with a header row such as Text, Option 1, Option 2, Option 3; "
            "or write each question with its options below it as a), b), c)."
        )
    )
