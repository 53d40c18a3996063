"""What one line of typed cards is: numbered, labelled, marked as right, or plain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from decks.formats.reading import Unreadable

MOST_LINES = 100_000
MOST_OPTIONS = 100

# By the field that they introduce: English, French, Spanish, Arabic, German and Danish.
SPELLINGS = {
    "text": "q, question, scenario, situation, case, card, dilemma, scénario, dilemme, pregunta, situación, escenario,"
    " dilema, frage, szenario, spørgsmål, scenarie, سيناريو, السيناريو, سؤال, السؤال, الموقف, معضلة, المعضلة",
    "wild": "wild, wild card, wildcard, joker, comodín, carte surprise, بطاقة مفاجأة",
    "options": "options, choices, choix, opciones, optionen, muligheder, svarmuligheder, الخيارات",
    "answer": "answer, ans, correct, correct answer, correct answers, right answer, model answer, solution, réponse,"
    " bonne réponse, respuesta, respuesta correcta, antwort, richtige antwort, lösung, svar, rigtigt svar,"
    " réponse type, respuesta modelo, الإجابة, الإجابة الصحيحة, الإجابة النموذجية",
    "policy": "policy, our policy, policy option, policy options, in line with policy, politique, política, politik,"
    " notre politique, nuestra política, السياسة, سياستنا",
    "guidance": "guidance, advice, conseil, conseils, orientación, leitlinie, vejledning, الإرشادات",
    "discussion": "discussion, discuss, discussion question, question for the table, talk it over, to talk over,"
    " question pour la table, pregunta para la mesa, discusión, diskussion, سؤال للطاولة, سؤال للنقاش, النقاش",
    "explanation": "explanation, feedback, why, explication, explicación, erklärung, forklaring, الشرح",
    "contact_role": "contact, contact role, right contact, whom, whom to tell, contacto, kontakt, ansprechpartner,"
    " qui prévenir, le bon contact, a quién avisar, el contacto correcto, جهة الاتصال, جهة الاتصال الصحيحة",
    "clues": "clue, hint, indice, pista, hinweis, tipp, ledetråd, تلميح, التلميح",
    "position_a": "position a, side a, for, pour, posición a, a favor, standpunkt a, الموقف a, الموقف أ",
    "position_b": "position b, side b, against, contre, posición b, en contra, standpunkt b, imod, الموقف b, الموقف ب",
    "policy_url": "link, policy link, policy url, lien, enlace,"
    " lien vers la politique, enlace a la política, رابط السياسة",
    "tags": "tag, tags, theme, themes, topic, thème, tema, thema, emne, mots-clés, etiquetas, الوسوم, المحور",
    "source": "source, fuente, quelle, kilde, المصدر",
    "fields": "fields, points, cases, casillas, felder, felter, الخانات",
    "content_note": "content note, content warning, avertissement, aviso de contenido, تنبيه بشأن المحتوى",
    "key": "key, id",
}
LABELS = {spelling: name for name, spellings in SPELLINGS.items() for spelling in spellings.split(", ")}

LABELLED = re.compile(r"(?P<word>[^\W\d_][^\d:#.]{0,24})(?:#?(?P<number>\d{1,4}) ?(?:[:.)–—-]|\Z)|:)")
STEPS = re.compile(r"(?:steps|pasos|الخطوات) ?: ?(\d)", re.IGNORECASE)  # before words, it is part of a card's text
NUMBERED = re.compile(
    r"(?:option )?[(\[]?(?:(?P<number>\d{1,4})(?P<minor>\.\d{1,2})?|(?P<letter>[a-j]|i{2,3}|iv|vi?|[أابجد]))"
    r"(?P<stop>\.?[)\]]|[.:](?= )|\.(?=[^\W\d_]{2})| [-–](?= ))",
    re.IGNORECASE,
)
BULLET = re.compile(r"(?:[-*] )?(?:\[(?P<tick>[ x])\]|\((?P<dot>[ x])\))|[•◦▪‣·●○☐☑☒]|[-–—*+](?= )", re.IGNORECASE)
INLINE_OPTION = re.compile(r" (?=\(?[a-f]\) )", re.IGNORECASE)
TICKS = "*✓✔✅☑☒\N{VARIATION SELECTOR-16}"
RIGHT_WORDS = "correct|correct answer|right|right answer|policy|our policy|correcte|correcta|richtig|rigtigt|korrekt"
SAID_RIGHT = re.compile(rf"(?:[(\[](?:{RIGHT_WORDS}|x)[)\]]|(?:<[-=]{{1,3}}|←| [-–—]) ?(?:{RIGHT_WORDS}))\Z", re.I)
ORDINALS = {
    **{letter: number for number, letter in enumerate("abcdefghij", 1)},
    **{letter: number for number, letter in enumerate("أبجد", 1)},
    **{"ا": 1, "i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6},
}


@dataclass(frozen=True)
class Line:
    row: int
    text: str
    label: str = ""  # the field that it names, or "heading"
    series: str = ""  # the same for all items of one list
    ordinal: int | None = None  # a bullet has none
    is_right: bool = False
    is_emphasised: bool = False
    after_gap: bool = False

    @property
    def is_plain(self) -> bool:
        return not (self.label or self.series)

    @property
    def is_number(self) -> bool:
        return self.series.startswith("number")

    def follows(self, other: "Line") -> bool:
        return self.series == other.series and (other.ordinal is None or self.ordinal == other.ordinal + 1)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Counted as an editor counts them, which str.splitlines does not."""
    lines = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n").split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        raise Unreadable(_("The text is longer than the limit of 100,000 lines. Split it into several decks."))
    return enumerate((line.strip() for line in lines), 1)


def limit_options(count: int) -> None:
    if count > MOST_OPTIONS:
        raise Unreadable(_("A question has more than the limit of 100 options."))


def read_line(row: int, typed: str, *, after_gap: bool) -> Iterator[Line]:
    """One line, or several where the options are run together: "Why? a) This b) That"."""
    text = " ".join(typed.split())
    parts = INLINE_OPTION.split(text, 7)
    letters = "".join(part.lstrip("(")[:1].lower() for part in parts)
    if len(parts) < 2 or not any(run.startswith("ab") and run in "abcdef" for run in (letters, letters[1:])):
        parts = [text]
    for place, part in enumerate(parts):
        yield _classify(Line(row, part, after_gap=after_gap and place == 0))


def without_mark(text: str) -> tuple[str, bool]:
    """An option's own words, and whether it was marked as the right one."""
    words = text.strip(TICKS + " ")
    if said := SAID_RIGHT.search(words, max(0, len(words) - 30)):
        words = words[: said.start()].strip(TICKS + " ")
    return (words, words != text) if words else (text, False)


def _classify(line: Line) -> Line:
    text = line.text
    if text.startswith("#") and text.lstrip("#").startswith(" "):
        return replace(line, text=text.lstrip("# "), label="heading")
    if (match := LABELLED.match(text)) and (label := LABELS.get(match["word"].strip().lower())):
        return replace(line, text=text[match.end() :].strip(), label=label)
    if match := STEPS.fullmatch(text):
        return replace(line, text=match[1], label="fields")
    unticked = text.lstrip(TICKS + " ")
    if (match := NUMBERED.match(unticked)) and (words := unticked[match.end() :].strip()):
        if match["letter"]:
            series, ordinal = "letter", ORDINALS.get(match["letter"].lower())
        elif match["minor"]:
            series, ordinal = "number 1.1", int(match["minor"][1:])
        else:
            series, ordinal = f"number {match['stop']}", int(match["number"])
        return replace(line, text=words, series=series, ordinal=ordinal, is_right=unticked != text)
    if (match := BULLET.match(text)) and (words := text[match.end() :].strip()):
        is_ticked = (match["tick"] or match["dot"] or "").lower() == "x" or match[0] in "☑☒"
        return replace(line, text=words, series="bullet", is_right=is_ticked)
    return line
