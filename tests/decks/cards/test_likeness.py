import pytest

from decks.cards.likeness import nearest

TEXTS = [
    "Drivers carry no passengers in our vehicles.",
    "Staff must not accept gifts from suppliers.",
    "Il est interdit d'accepter les cadeaux d'un fournisseur.",
    "لا يجوز قبول الهدايا من الموردين.",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A supplier sends you a GIFT.", [1]),
        ("Des fournisseurs vous offrent un cadeau.", [2]),
        ("يعرض عليك مُورِّد بعض هدايا العيد.", [3]),
        ("What must you do when they are not in our office?", []),
        ("", []),
    ],
)
def test_texts_are_alike_by_their_telling_words_in_any_form(text, expected):
    assert nearest(text, TEXTS) == expected


def test_the_text_that_shares_more_comes_first():
    assert nearest("The driver takes a passenger, and a gift.", TEXTS[::-1])[0] == 3
    assert nearest("A gift", []) == []
