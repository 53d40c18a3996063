"""The way in for every policy. A file's format is told by its content."""

import logging
from pathlib import PureWindowsPath

from django.utils.translation import gettext as _

from decks.formats import archives
from decks.formats.decoding import decode
from decks.formats.files import MARKUP_START, OLD_OFFICE, ZIP
from decks.formats.reading import LARGEST_ZIP, Unreadable
from decks.formats.salvage import storable
from decks.policies.numbering import MOST_CLAUSES
from decks.policies.reading import pasted, pdf
from decks.policies.reading.document import Document, Paragraph
from decks.policies.reading.outline import ReadPolicy, outline

logger = logging.getLogger(__name__)

LARGEST_POLICY = LARGEST_ZIP
MOST_CHARACTERS = 1_000_000


def read_policy(name: str, data: bytes) -> ReadPolicy:
    """Pasted text has no name. Raises Unreadable, and nothing else."""
    if len(data) > LARGEST_POLICY:
        raise Unreadable(_("This file is larger than %(size)d MB.") % {"size": LARGEST_POLICY // 1024 // 1024})
    try:
        document = _document(data) if name else _from_text(data.decode())
    except Unreadable:
        raise
    except Exception as cause:  # the libraries beneath raise errors of almost every class on a damaged file
        logger.info("A policy could not be read.", exc_info=True)
        raise Unreadable(_("This file is damaged. Open it in the program that made it, and save it anew.")) from cause
    document.paragraphs = [Paragraph(text, each.rank) for each in document.paragraphs if (text := storable(each.text))]
    document.left_out = [storable(text) for text in document.left_out]
    if sum(len(each.text) for each in document.paragraphs) > MOST_CHARACTERS:
        raise _too_long()
    policy = outline(document)
    if not policy.clauses:
        raise Unreadable(_("No sentences were found. If the pages are pictures or scans, paste the text instead."))
    if len(policy.clauses) > MOST_CLAUSES:
        raise _too_long()
    if not policy.was_numbered:
        policy.warnings.append(_("The text had no numbers, so its clauses were given some."))
    policy.title = policy.title or storable(PureWindowsPath(name).stem)[:200] or _("Our policy")
    return policy


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024] and not data.startswith(ZIP)


def _document(data: bytes) -> Document:
    other_kind = Unreadable(_("This kind of file cannot be read as a policy. Use .docx or PDF, or paste the text."))
    if is_pdf(data):
        return pdf.read(data)
    if data.startswith(OLD_OFFICE):
        raise Unreadable(_("This is an old Word file (.doc), or one with a password. Save it as .docx, unlocked."))
    if data.startswith(ZIP):
        names, unpacked = archives.unpack(data)
        if not any(name.startswith("word/document") for name in names):
            raise other_kind
        from decks.policies.reading import word  # python-docx is large

        return word.read(unpacked)
    try:
        text = decode(data, {})[0]
    except Unreadable:
        raise other_kind from None
    if text.startswith("{\\rtf") or MARKUP_START.match(text):
        raise other_kind
    return _from_text(text)


def _from_text(text: str) -> Document:
    if len(text) > MOST_CHARACTERS:
        raise _too_long()
    return pasted.read(text)


def _too_long() -> Unreadable:
    return Unreadable(_("This is too long for one policy, which has up to 500 clauses. Bring it in part by part."))
