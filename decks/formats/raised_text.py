"""Raised and lowered text as plain characters, so that 10³ does not read 103."""

RAISED = str.maketrans("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ")
LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
# As Word and Excel, HTML and OpenDocument name the position: its characters, and its sign for those that it lacks.
POSITIONS = {
    **dict.fromkeys(("superscript", "sup", "super"), (RAISED, "^")),
    **dict.fromkeys(("subscript", "sub"), (LOWERED, "_")),
}
READ_THE_SAME = {"st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "o", "a", "º", "ª", "°", "®", "™", "*", ",", ""}


def positioned(text: str, position: str | None) -> str:
    words = text.strip()
    if position not in POSITIONS or words in READ_THE_SAME:
        return text
    characters, sign = POSITIONS[position]
    if all(ord(character) in characters for character in words):
        return text.translate(characters)
    return text.replace(words, sign + (words if words.isalnum() else f"({words})"))
