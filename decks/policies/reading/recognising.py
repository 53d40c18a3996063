"""Tells a policy from a file of cards, since people drop their code of conduct on a deck's import."""

import re

from decks.formats.reading import Reading, Unreadable
from decks.policies.reading.files import is_pdf, read_policy

FEWEST_CLAUSES = 3
RULE_WORDS = re.compile(
    r"\b(must|shall|may not|will not|never|nobody|forbidden|prohibited|not allowed|not permitted|expected to|"
    r"doit|doivent|interdite?s?|engage à|nul ne|aucune?|jamais|debe|deben|deberán?|prohibid[oa]s?|nunca)\b"
    r"|يجب|لا يجوز|يحظر|يُحظر|يمنع|يلتزم|ألتزم",
    re.IGNORECASE,
)
TITLE_WORDS = re.compile(
    r"code of (conduct|ethics)|policy|rules|code de (conduite|déontologie)|politique|règlement|charte|"
    r"código de (conducta|ética)|política|reglamento|مدونة|سياسة|قواعد",
    re.IGNORECASE,
)


def looks_like_a_policy(name: str, data: bytes, as_cards: Reading | None) -> bool:
    """It states rules, and asks few questions. A PDF is taken for one unread, as it cannot be imported as cards."""
    if is_pdf(data):
        return True
    if name.lower().endswith((".csv", ".json")) or (as_cards and _has_answers(as_cards)):
        return False
    try:
        policy = read_policy(name, data)
    except Unreadable:
        return False
    texts = [f"{clause.heading} {clause.text}" for clause in policy.clauses]
    rules = sum(bool(RULE_WORDS.search(text)) for text in texts)
    questions = sum("?" in text or "؟" in text for text in texts)
    fewest_rules = 1 if TITLE_WORDS.search(policy.title) else len(texts) / 2
    return len(texts) >= FEWEST_CLAUSES and questions < len(texts) / 4 and rules >= fewest_rules


def _has_answers(reading: Reading) -> bool:
    sound = [card.content for card in reading.cards if not card.faults]
    answered = [card for card in sound if card.keys() & {"policy_options", "answer", "position_a"}]
    return len(answered) > len(reading.cards) / 2
