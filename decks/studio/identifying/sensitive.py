"""Whether a text may tell of abuse, harassment, violence, death, fraud or threats. It errs towards yes."""

import re

from decks.studio.identifying.words import bare

# Beginnings of words, with no accents: abuse, harassment, violence, death, fraud and threats.
ENGLISH = (
    r"abus harass assault rap(?:e|ing|ist) molest grop(?:e|ing) sex exploit bully bullie violen beat(?:en|ing) "
    r"hit\s(?:me|her|him|us) touch(?:ed|es|ing)\s(?:me|her|him) fraud brib corrupt embezzl kickback steal stole theft "
    r"threat intimidat blackmail retaliat kiss naked (?:her|his|my)\sbody sle(?:ep|pt)\swith "
    r"spen[dt]\sthe\snight\swith marr(?:y|ie)\w*\s(?:\S+\s){0,3}(?:girl|child|minor) child\smarriage "
    r"slap caned whipp punch(?:ed|es) kill(?:ed|ing) murder drown died death suicid"
)
FRENCH = (
    r"harcel agress viol(?:s|e|ee|es|ees|er)?\b attouch maltrait frapp battu detourn pots?-de-vin escroq "
    r"menac chantage embrass gifl couch\w*\savec mariage\s(?:force|precoce) "
    r"tuee?s?\b meurtre noyade noyee?s?\b deces decede"
)
SPANISH = (
    r"acos[oa] hostig agre[ds]i viola maltrat golpe manose explotaci soborn estafa malvers rob(?:o|a|ar|aron|ado)\b "
    r"amenaz chantaj bes(?:o|os|ar|arla)\b bofet abofete matrimonio\s(?:forzado|infantil) "
    r"asesin ahog fallec murio muerte"
)
# Arabic joins articles and pronouns to a word, so these match anywhere in one. They are written with no hamza.
ARABIC = (
    "تحرش اعتد اغتص اساء استغلال تنمر عنف عنيف ضرب جنسي احتيال فساد رشو رشاو اختلاس اختلس سرق تهديد هدد ابتز "
    "صفع قتل غرقت وفاة توفيت انتحار قاصر"
)

_LATIN_STEMS = "|".join(f"{ENGLISH} {FRENCH} {SPANISH}".split())
_WORDS = re.compile(rf"\b(?:{_LATIN_STEMS})|{'|'.join(ARABIC.split())}")


def looks_sensitive(text: str) -> bool:
    return bool(_WORDS.search(" ".join(map(bare, text.split()))))
