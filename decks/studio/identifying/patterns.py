"""What has a shape of its own: addresses, dates, phone numbers and number plates. `\\d` takes Arabic's digits too."""

import re
from collections.abc import Iterator

MONTH = "|".join(
    (
        "january|february|march|april|may|june|july|august|september|october|november|december",
        "jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec",
        "janvier|f[ée]vrier|mars|avril|mai|juin|juillet|ao[uû]t|septembre|octobre|novembre|d[ée]cembre",
        "janv|f[ée]vr?|avr|juil|déc",
        "enero|febrero|marzo|abril|mayo|junio|julio|agosto|sep?tiembre|octubre|noviembre|diciembre",
        "يناير|فبراير|مارس|[أاإ]بريل|مايو|يوني[وه]|يولي[وه]|[أا]غسطس|سبتمبر|[أا]كتوبر|نوفمبر|ديسمبر",
        "(?:كانون|تشرين) (?:ال[أا]ول|الثاني)|شباط|[آا]ذار|نيسان|[أا]يار|حزيران|تموز|[آا]ب|[أا]يلول|رمضان|شوال",
    )
)
DAY = r"\d{1,2}(?:st|nd|rd|th|er|º)?"
NAME = r"[A-ZÀ-Þ][\w'’-]*"
LINK = r"(?:(?:de|du|des|del|la|le|los|las) |[dl]['’])"
STREET = "Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Close|Crescent|Boulevard|Way|Place|Court|Terrace"
RUE = "rue|avenue|av\\.|boulevard|bd|impasse|allée|chemin|calle|avenida|avda\\.|carrera|paseo|plaza|pasaje"

EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
WEB_ADDRESS = re.compile(r"https?://\S+")
DIGIT = re.compile(r"\d")
DATE = re.compile(
    rf"""(?:\b(?:on(?:\ the)?|le|el|في|يوم|بتاريخ)\ )?(?<![\w/.-])(?:
        {DAY}(?:\ (?:of\ |de\ |من\ )?|-)(?!may\ [a-z])(?:{MONTH.replace(" ", "[ ]")})\b(?:\.?,?[ -](?:del?\ )?\d{{4}})?
      | (?-i:(?=[A-Z]))(?:{MONTH.replace(" ", "[ ]")})\.?\ (?:the\ )?{DAY}(?![,.]?\d)\b(?:,?\ \d{{4}})?
      | \d{{1,2}}(?P<stop>[/-])\d{{1,2}}(?P=stop)(?:\d{{4}}|\d\d)
      | \d{{1,2}}\.\d{{1,2}}\.\d{{4}} | \d\d\.\d\d\.\d\d
      | \d{{4}}[/-]\d{{1,2}}[/-]\d{{1,2}}
    )(?![/.-]?\d)""",
    re.IGNORECASE | re.VERBOSE,
)
ADDRESS = re.compile(
    rf"\b\d{{1,5}}[a-zA-Z]?,? (?:{NAME} ){{1,3}}(?i:{STREET})\b"
    rf"|\b\d{{1,5}}(?: bis)?,? (?i:{RUE}) {LINK}{{0,2}}[\w'’-]+(?: {LINK}{{0,2}}{NAME}){{0,3}}"
    rf"|\b(?i:{RUE}) (?:{LINK}{{0,2}}(?:{NAME}|\d+),? ){{1,4}}"
    rf"(?:n[.º°o]{{1,2}} ?|número |porte |# ?)?\d{{1,5}}(?:-\d+)?\b"
    r"|\b(?i:p\.? ?o\.? box|b\.?p\.?|apartado(?: postal)?|plot|house (?:no\.?|number)) \d{1,6}\b"
    r"|\d{1,5}،? شارع \w+|شارع (?:\w+،? ){1,3}(?:رقم |مبنى |بناية |عمارة )?\d{1,5}|ص\. ?ب\.? ?\d+"
)
PHONE = re.compile(r"(?<![\w/.,-])(?:\+ ?|\()?\d(?:[ \u00a0.-]?\(?\d\)?){6,14}(?![\w%]|[.,]\d)")
AMOUNT_OR_YEARS = re.compile(r"[^\D0٠]\d{0,2}(?:[ \u00a0.]\d{3})+|\d+\.\d+|(?:(?:19|20)\d\d[ -]?)+|\d+0000|\d+-\d+000")
SPANISH_PHONE = re.compile(r"[6-9]\d\d \d{3} (?!000)\d{3}")
PLATE = re.compile(
    r"(?<![\w-])(?:"
    r"[A-Z]{1,3}[ -]?\d{2,4}[ -]?[A-Z]{1,3}"  # KBX 123A, AB-123-CD, AB12 CDE
    r"|[A-Z]{2,3}[ -]?\d{3,4}"  # ABC-1234
    r"|\d{3,4}[ -]?[B-DF-HJ-NP-TV-Z]{3}"  # 1234 BCD
    r"|\d{2,4}[ -][A-Z]{1,3}[ -]\d{2,4}"  # 123 CD 45
    r")(?![\w-]|[.,]\d)"
)
NAMED_PLATE = re.compile(
    r"(?:\b(?i:plates?|registration|plaque|immatricul\w+|matrícula|placas?)|لوح[ةت]\w*)"
    r"(?: (?i:number|no\.?|numéro|número|is|was|رقم|رقمها|السيارة))*:? "
    r"(?P<plate>(?:(?:[A-Z]{1,3}|[\u0621-\u064a])[ -]){0,3}[A-Z]*\d[\dA-Z]{2,}(?:[ -][\dA-Z]+\b){0,3})"
)
NO_PLATE = re.compile(
    r"\b(?:USD|EUR|GBP|CHF|KES|UGX|TZS|XOF|XAF|CFA|DKK|ISO|SDG|ODD|ODS|COP|CHS|GRI|ILO|OIT|MW|GW|KM)\b"
    r"|\A[A-Z]+ (?:19|20)\d\d\Z|\A(?:SA|UN) \d+\Z"
)


def shapes_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each one's kind and place, the surest first. They may overlap."""
    if "@" in text:
        yield from (("email", *match.span()) for match in EMAIL.finditer(text))
    if not DIGIT.search(text):
        return
    text = WEB_ADDRESS.sub(lambda address: "/" * len(address[0]), text)
    yield from (("date", *match.span()) for match in DATE.finditer(text))
    yield from (("address", *match.span()) for match in ADDRESS.finditer(text))
    yield from (("plate", *match.span("plate")) for match in NAMED_PLATE.finditer(text))
    for match in PHONE.finditer(text):
        if SPANISH_PHONE.fullmatch(match[0]) or not AMOUNT_OR_YEARS.fullmatch(match[0]):
            yield "phone", *match.span()
    yield from (("plate", *match.span()) for match in PLATE.finditer(text) if not NO_PLATE.search(match[0]))
