"""A field is added to its type's module alone."""

from dataclasses import replace

import pytest

from decks.cards.by_type.dilemma import DilemmaForm, DilemmaSerializer
from decks.cards.fields import field_labels
from decks.cards.kinds import KINDS, CardType
from decks.cards.schema import CARD_TYPES, Text, schema_of
from decks.formats.exports import export
from decks.studio.card_forms import CARD_FORMS
from tests.cards import CLAUSE, deck, dilemma
from tests.decks.formats.making import read

KEPT = {"picture": "gate.jpg", "model_written": True, "model_translated": ["fr"]}  # a form has no input for these


@pytest.mark.parametrize("card_type", CARD_FORMS)
def test_each_field_has_a_label_and_a_place_in_the_form_which_would_otherwise_drop_it(card_type):
    schema, form = schema_of(card_type), CARD_FORMS[card_type]({}, KEPT, [CLAUSE])
    names = schema.fields.keys() - {"type", "key", "translations"}
    assert names - field_labels().keys() == set()
    in_form = {f"{schema.lists[name].item}_1" if name in schema.lists else name for name in names}
    assert in_form - form.fields.keys() == KEPT.keys()
    assert form.is_valid()
    assert form.card.items() >= KEPT.items()


def test_a_new_field_goes_into_a_sheet_and_comes_back(monkeypatch):
    class WithStakes(DilemmaSerializer):
        labels = DilemmaSerializer.labels | {"at_stake": "What is at risk"}
        at_stake = Text(optional=True)

    monkeypatch.setitem(KINDS, "dilemma", replace(KINDS["dilemma"], card_types=(CardType(WithStakes, DilemmaForm),)))
    monkeypatch.setitem(CARD_TYPES, "dilemma", {"dilemma": WithStakes})
    card = dilemma(at_stake="The valley")
    exported = export(deck(card, kind="dilemma"), "csv")
    for sheet in (exported, exported.replace(b"at_stake", b"What is at risk")):
        reading = read(sheet, "cards.csv")
        assert (reading.problems, reading.cards[0].content) == ([], card)
