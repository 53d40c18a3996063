"""What one line of typed cards is: numbered, labelled, marked as right, or plain."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from decks.formats.reading import Unreadable
from decks.formats.sheets.headers import without_aside
from decks.formats.sheets.vocabulary import HEADERS, OPTION_STEMS, PLACES, REASONS, squash
from decks.formats.sheets.vocabulary import LETTER as LETTER

MOST_LINES = 100_000
MOST_OPTIONS = 100
MOST_BULLETED = 8
FULL_LINE = 60  # characters, from which a mail program may have wrapped it
QUESTION_MARKS = ("?", "؟", "？")

# By the field that they introduce: English, French, Spanish, Arabic, German and Danish.
# For these fields, the headers of a sheet are labels too.
AS_IN_SHEETS = {"answer", "guidance", "discussion", "explanation", "content_note", "source"}
SPELLINGS = {
    "text": "q, question, scenario, situation, case, card, dilemma, scénario, dilemme, pregunta, situación, escenario,"
    " dilema, frage, szenario, spørgsmål, scenarie, سيناريو, السيناريو, سؤال, السؤال, الموقف, معضلة, المعضلة",
    "wild": "wild, wild card, wildcard, joker, comodín, carte surprise, بطاقة مفاجأة",
    "options": "options, choices, choix, opciones, optionen, muligheder, svarmuligheder, الخيارات",
    "answer_key": "answer key, answers, correct answers, answer sheet, key to the answers, solutions, réponses,"
    " bonnes réponses, corrigé, respuestas, respuestas correctas, soluciones, clave de respuestas, antworten, lösungen,"
    " richtige antworten, lösungsschlüssel, facit, facitliste, rigtige svar, الإجابات, الإجابات الصحيحة,"
    " مفتاح الإجابات, answers and explanations, answer key and explanations, answer key with explanations,"
    " answers and rationales, suggested answers, model answers",
    "policy": "policy, our policy, policy option, policy options, in line with policy, politique, política, politik,"
    " notre politique, nuestra política, السياسة, سياستنا",
    "guidance": "leitlinie",
    "discussion": "discuss",
    "contact_role": "contact, contact role, right contact, whom, whom to tell, contacto, kontakt, ansprechpartner,"
    " qui prévenir, le bon contact, a quién avisar, el contacto correcto, جهة الاتصال, جهة الاتصال الصحيحة",
    "clues": "clue, clues, hint, hints, indice, pista, hinweis, tipp, ledetråd, تلميح, التلميح",
    "position_a": "position a, side a, for, pour, posición a, a favor, standpunkt a, الموقف a, الموقف أ",
    "position_b": "position b, side b, against, contre, posición b, en contra, standpunkt b, imod, الموقف b, الموقف ب",
    "policy_url": "link, policy link, policy url, lien, enlace,"
    " lien vers la politique, enlace a la política, رابط السياسة",
    "tags": "tag, tags, theme, themes, topic, thème, tema, thema, emne, mots-clés, etiquetas, الوسوم, المحور",
    "fields": "fields, points, cases, casillas, felder, felter, الخانات",
    "key": "key, id",
}
LABELS = (
    {word: name for word, name in HEADERS.items() if name in AS_IN_SHEETS}
    | dict.fromkeys(REASONS, "reason")
    | {squash(spelling): name for name, spellings in SPELLINGS.items() for spelling in spellings.split(",")}
)
# No sentence ends with one of these.
DANGLING = re.compile(
    r"(?:[,،]|(?<!\S)(?:the|a|an|to|of|and|or|your|their|from|with|le|la|les|du|de|des|au|à|et|votre|el|los|del|al|y"
    r"|der|die|das|dem|den|und|zum|zur|og|til|إلى|من|في|على|مع))\Z"
)
SENTENCE_END = re.compile(r"[.!?؟？。…][\"'”’»)]?\Z")

LABELLED = re.compile(
    r"(?P<before>\W{0,6})(?P<word>[^\W\d_][^\d:：#.]{0,32})"
    r"(?:(?:#|\. ?)?(?P<number>\d{1,4}) ?(?:[:：.)–—-]|\Z)|[:：]|(?P<alone>\Z))"
)
ANY_LABEL = re.compile(r"\W{0,6}[^\W\d_]+(?:[ '’-][^\W\d_]+){0,2} ?[:：](?!//|\d\d)")
SAID_ANSWER = re.compile(
    r"\W{0,6}(?:(?:the|la|die|det) )?(?P<word>[^\W\d_]+(?: [^\W\d_]+){0,2}?)"
    rf"(?:(?: (?:is|est|es|ist|er|هي|هو):? | ?[=→–—-]+>? ?)(?=(?:option )?\(?(?:{LETTER}|\d)\b)"
    rf"|\.? (?=\(?{LETTER}\)?\.?\Z))",
    re.IGNORECASE,
)
IS_RIGHT = re.compile(
    rf"(?:\w+ )?\(?(?P<name>{LETTER})\)? (?:is|est|es|ist|er) (?:the |la )?"
    r"(?P<word>\w+(?: answer)?)(?:[.,:] ?|\Z| (?=because))",
    re.I,
)
LAST_ANSWER = re.compile(rf"[:：] ?(?:{LETTER}|\d)[.)\]]?\Z", re.IGNORECASE)
STEPS = re.compile(r"(?:steps|pasos|الخطوات) ?: ?(\d\Z)?", re.IGNORECASE)  # before words, it is part of a card's text
NUMBERED = re.compile(
    rf"[(\[]?(?:(?P<number>\d{{1,4}})(?P<minor>\.\d{{1,2}})?|(?P<letter>i{{2,3}}|iv|vi?|{LETTER})ـ?)"
    r"(?P<stop>\.?[)\]）]|[．、：]|(?:\.| ?:)(?= )| ?[-–—](?= )|\.(?=(?(letter)(?![^\W\d_]\.)[^.]|[^\W\d_]{2})))",
    re.IGNORECASE,
)
BULLET = re.compile(r"(?:[-*+] )?(?:\[(?P<tick>[ x])\]|\((?P<dot>[ x])\))|[•◦▪‣·●○☐☑☒]|[-–—*+](?= )", re.IGNORECASE)
INLINE_OPTION = re.compile(r" (?=\(?[a-f]\) )", re.IGNORECASE)
TICKS = "*✓✔✅☑☒\N{VARIATION SELECTOR-16}"
RIGHT_WORDS = "correct|correct answer|right|right answer|policy|our policy|correcte|correcta|richtig|rigtigt|korrekt"
SAID_RIGHT = re.compile(rf"(?:[(\[](?:{RIGHT_WORDS}|x)[)\]]|(?:<[-=]{{1,3}}|←| [-–—]) ?(?:{RIGHT_WORDS}))\Z", re.I)
ORDINALS = PLACES | {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6}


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
    mark: str = field(default="", compare=False)  # its label, number or bullet, as typed
    number: int | None = None  # in its label, as in “Question 3:”

    @property
    def is_plain(self) -> bool:
        return not (self.label or self.series)

    @property
    def is_number(self) -> bool:
        return self.series.startswith("number")

    @property
    def is_first_letter(self) -> bool:
        return self.series.startswith("letter") and self.ordinal == 1

    @property
    def own_number(self) -> int | None:
        return self.ordinal if self.is_number else self.number

    @property
    def is_question(self) -> bool:
        return self.text.endswith(QUESTION_MARKS)

    @property
    def ends_a_sentence(self) -> bool:
        return SENTENCE_END.search(self.text[-2:]) is not None

    @property
    def looks_labelled(self) -> bool:
        """With a label that is not known."""
        return self.is_plain and ANY_LABEL.match(self.text) is not None and not STEPS.match(self.text)

    @property
    def is_aside(self) -> bool:
        """Such as “Difficulty: easy”."""
        return self.looks_labelled and len(self.text) < FULL_LINE and not self.ends_a_sentence and self.text[-1] != ":"

    def is_wrapped_from(self, above: "Line") -> bool:
        """Whether it visibly goes on with the sentence above."""
        if self.after_gap or not self.is_plain or self.looks_labelled or above.ends_a_sentence:
            return False
        is_full = len(above.text) >= FULL_LINE
        return self.text[:1].islower() or above.is_unfinished or (is_full and not self.text[:1].isupper())

    @property
    def is_unfinished(self) -> bool:
        return " " in self.text and DANGLING.search(self.text[-8:]) is not None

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
    text, *answer = _before_its_answer(" ".join(typed.split()))
    parts = INLINE_OPTION.split(text, 7)
    letters = "".join(part.lstrip("(")[0].lower() for part in parts if INLINE_OPTION.match(f" {part}"))
    if not (letters.startswith("ab") and letters in "abcdef"):
        parts = [text]
    for place, part in enumerate([*parts, *answer]):
        yield _classify(Line(row, part, after_gap=after_gap and place == 0))


def as_heading(line: Line) -> Line:
    """A heading may be a question, or a label that has no colon."""
    if not line.is_plain:
        return line
    if line.row > 1 and (label := LABELS.get(squash(line.text[:40]))):
        return replace(line, text="", label=label, mark=line.text)
    return replace(line, label="text" if line.is_question else "heading")


def stressed(line: Line, characters: int) -> Line:
    """It is emphasised if most of its words are: one bold word is only stress."""
    return replace(line, is_emphasised=5 * characters > 4 * len(line.text))


def without_mark(text: str) -> tuple[str, bool]:
    """An option's own words, and whether it was marked as the right one."""
    words = text.strip(TICKS + " ")
    if said := SAID_RIGHT.search(words, max(0, len(words) - 30)):
        words = words[: said.start()].strip(TICKS + " ")
    return (words, words != text) if words else (text, False)


def _before_its_answer(text: str) -> list[str]:
    """The line, and apart from it an answer at its end: “c) Ask first (Answer: B)”."""
    if (end := LAST_ANSWER.search(text, max(0, len(text) - 5))) and not _labelled(Line(0, text)):
        words = text[: end.start()].split()
        for count in (3, 2, 1):
            label = " ".join(words[-count:])
            rest = " ".join(words[:-count])
            if " " in rest and LABELS.get(squash(label)) == "answer" and not DANGLING.search(rest[-8:].lower()):
                return [rest, label + end[0]]
    return [text]


def _classify(line: Line) -> Line:
    return _labelled(line) or _numbered(line) or _bulleted(line) or line


def _labelled(line: Line) -> Line | None:
    if (steps := STEPS.match(line.text)) and steps[1]:
        return replace(line, text=steps[1], label="fields")
    match = LABELLED.match(line.text)
    label = LABELS.get(squash(without_aside(match["word"]))) if match else None
    if match and label == "key" and not line.text[match.end() :].strip() and not match["number"]:
        label = "answer_key"
    if match and label and (match["alone"] is None or (label == "answer_key" and not BULLET.match(line.text))):
        text, number = line.text[match.end() :].strip(), int(match["number"]) if match["number"] else None
        text = text.rstrip(")]") if match["before"].endswith(("(", "[")) else text
        return replace(line, text=text, label=label, mark=match[0], number=number)
    if (match := IS_RIGHT.match(line.text)) and LABELS.get(squash(match["word"])) == "answer":
        return replace(line, text=f"{match['name']}) {line.text[match.end() :]}".strip(), label="answer")
    if (match := SAID_ANSWER.match(line.text)) and LABELS.get(squash(match["word"])) == "answer":
        return replace(line, text=line.text[match.end() :], label="answer")
    return None


def _numbered(line: Line) -> Line | None:
    unticked = line.text.lstrip(TICKS + " ")
    word, _space, rest = unticked.partition(" ")
    names_an_option = HEADERS.get(stem := squash(word[:30])) in {"option", "answer"} or stem in OPTION_STEMS
    match = NUMBERED.match(rest if names_an_option else unticked)
    if not match or not (words := match.string[match.end() :].strip()):
        return None
    if match["letter"]:
        series, ordinal = "letter", ORDINALS.get(match["letter"].lower())
    elif match["minor"]:
        series, ordinal = "number 1.1", int(match["minor"][1:])
    else:
        series, ordinal = f"number {match['stop'].strip()}", int(match["number"])
    return replace(line, text=words, series=series, ordinal=ordinal, mark=match[0], is_right=unticked != line.text)


def _bulleted(line: Line) -> Line | None:
    if not (match := BULLET.match(line.text)) or not (words := line.text[match.end() :].strip()):
        return None
    is_ticked = (match["tick"] or match["dot"] or "").lower() == "x" or match[0] in "☑☒"
    item = replace(line, text=words, series="bullet", mark=match[0], is_right=is_ticked)
    lettered = _numbered(item)  # “- A) Keep it”, but not “- J. Smith”
    if lettered and (lettered.ordinal or 0) <= MOST_BULLETED and lettered.mark[-1] not in "-–—":
        return replace(lettered, is_right=is_ticked or lettered.is_right)
    return item
