"""Bytes to text, for files that don't say how they are encoded."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from decks.formats.reading import LARGEST_FILE, Choice, Decisions, Problem, Reading, Unreadable

CODE_PAGES = {
    "cp1252": gettext_lazy("Western European (Windows)"),
    "mac_roman": gettext_lazy("Western European (Mac)"),
    "cp850": gettext_lazy("Western European (DOS)"),
    "cp1250": gettext_lazy("Central European"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1253": gettext_lazy("Greek"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "cp1257": gettext_lazy("Baltic"),
    "cp874": gettext_lazy("Thai"),
    "cp932": gettext_lazy("Japanese"),
    "cp949": gettext_lazy("Korean"),
    "gb18030": gettext_lazy("Chinese, simplified"),
    "cp950": gettext_lazy("Chinese, traditional"),
}
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
OUR_NAMES = {"mac-roman": "mac_roman", "big5hkscs": "cp950", "iso8859-1": "cp1252"}  # by chardet's
PADDING = "\0\x1a"  # ends some exports


def decode(data: bytes, decisions: Decisions) -> tuple[str, Reading]:
    """The text with plain line ends, and what there is to say and to decide about its encoding."""
    import chardet  # only an import needs it, and its models are large

    encoding = chardet.detect(
        data.rstrip(PADDING.encode()),
        max_bytes=LARGEST_FILE,
        include_encodings=[*UNICODE, *CODE_PAGES, "iso8859-1"],  # without the last, English can pass for DOS text
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise Unreadable(_("This is not a spreadsheet, a Word file or text. Save it as .xlsx, .docx or .csv."))
    if encoding.startswith("utf") or data.isascii():
        text, about = _from_unicode(data, encoding), Reading()
    else:
        text, about = _from_code_page(data, OUR_NAMES.get(encoding, encoding), decisions)
    return re.sub(r"\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip(PADDING).replace("\0", "")), about


def _from_unicode(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as damage:
        message = _("Line %(line)d has damaged letters, or mixes two encodings. Save the file anew as UTF-8.")
        raise Unreadable(message % {"line": damage.object.count(b"\n", 0, damage.start) + 1}) from None


def _from_code_page(data: bytes, guess: str, decisions: Decisions) -> tuple[str, Reading]:
    about = Reading()
    labels = {value: str(label) for value, label in CODE_PAGES.items()}
    code_page = decisions.get("encoding", "")
    if code_page not in labels:
        code_page = guess
        message = _("The text was read as %(encoding)s. If letters look wrong, choose another encoding.")
        about.problems.append(Problem(None, message % {"encoding": labels[guess]}, is_error=False))
    about.choices.append(Choice("encoding", _("Encoding"), labels, code_page))
    return data.decode(code_page, errors="replace"), about
