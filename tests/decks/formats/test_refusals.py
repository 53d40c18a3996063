import json
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decks.formats.exports import export
from decks.formats.files import as_deck_json
from decks.formats.reading import LARGEST_FILE, LARGEST_UNPACKED, Unreadable
from tests.decks.formats.making import SAMPLES, archive, errors, ods, ods_row, read

HEADER = "Question,Answer\n"
FILES = {path.name: path.read_bytes() for path in sorted(SAMPLES.glob("*.*")) if path.name != "expected.json"}
FILES["deck.ods"] = ods(ods_row("Question", "Answer"), ods_row("Gas?", "Neon"))
FILES["deck.json"] = export(as_deck_json(read(FILES["conduct.csv"])), "json")
REFUSED = {
    "5 MB": lambda: b"a" * (LARGEST_FILE + 1),
    "50 MB": lambda: archive({"xl/workbook.xml": b" " * (LARGEST_UNPACKED + 1)}),
    "2,000 cards": lambda: HEADER + "Gas?,Neon\n" * 2001,
    "limit of 2,000 cards": lambda: ods(ods_row("Question", "Answer"), ods_row("Gas?", "Neon", repeated=10**9)),
    "Row 2: .* 2,000 characters": lambda: HEADER + "Gas?," + "n" * 2001,
    "Row 2: .* never closes": lambda: HEADER + '"Gas?,Neon\nMetal?,Tin',
    "Line 3 has damaged letters": lambda: (HEADER + "Café?,Thé\nOui?,Thé").encode()[:-1],
    "Row 2 .* 16,384 cells": lambda: HEADER + "n," * 16_384,
    "200,000 marks": lambda: "*a*\n" * 1000 + "a_" * 200_000,
    "Save As": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    "broken at line 1": lambda: '{"cards": [',
    "damaged": lambda: FILES["conduct.xlsx"][:900],
    "not a spreadsheet": lambda: b"\x89PNG" + bytes(range(256)) * 4,
    "empty": lambda: " \n",
}
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=6)), min_size=1, max_size=4)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4) | st.just("\ud800\0"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["fr", "text", "clues"]), inner),
    max_leaves=5,
)
FIELDS = ["key", "text", "options", "policy_options", "clues", "tags", "fields", "sensitive", "translations", "colour"]


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSED[cause]())


def test_a_file_at_the_limits_is_read():
    reading = read(HEADER + "".join(f"Gas {n}?,Neon\n" for n in range(1999)) + "Long?," + "n" * 2000)
    assert (len(reading.cards), errors(reading)) == (2000, [])


def edited(data, edits):
    for share, length, insert in edits:
        place = int(share * len(data))
        data = data[:place] + insert + data[place + length :]
    return data


def assert_storable(reading):
    json.dumps([as_deck_json(reading), errors(reading)], ensure_ascii=False).encode()
    for card in reading.cards:
        assert card.content["key"]
        assert isinstance(card.content.get("text", ""), str)
        assert all(isinstance(item, str) for name in ("options", "clues") for item in card.content.get(name, []))


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=15)
@given(edits=EDITS, inside=st.booleans())
def test_a_damaged_file_is_read_or_refused(name, edits, inside):
    data = edited(FILES[name], edits)
    if inside and FILES[name].startswith(b"PK"):
        with ZipFile(BytesIO(FILES[name])) as whole:
            members = {member: whole.read(member) for member in whole.namelist()}
        content = [member for member in members if member.endswith(("sheet1.xml", "document.xml", "content.xml"))]
        data = archive(members | {member: edited(members[member], edits) for member in content})
    with suppress(Unreadable):
        assert_storable(read(data, name))


@given(st.sampled_from(["scenario", "wild", "quiz", None, []]), st.dictionaries(st.sampled_from(FIELDS), ANY_JSON))
def test_json_of_any_shape_gives_a_well_typed_draft(card_type, fields):
    reading = read(json.dumps({"cards": [{"type": card_type, **fields}]}))
    assert errors(reading)
    assert_storable(reading)
