"""A sheet's row, with its cells sorted by what they mean."""

from dataclasses import dataclass, field

from decks.cards.schema import CardJSON
from decks.formats.meanings import LISTS, Meaning
from decks.formats.sheets.cells import split_tags
from decks.formats.sheets.columns import Column
from decks.formats.sheets.headers import Row
from decks.formats.sheets.option_lists import split_options
from decks.formats.sheets.vocabulary import TYPES, squash


@dataclass
class Record:
    row: int
    fields: CardJSON = field(default_factory=dict)
    options: dict[int, str] = field(default_factory=dict)  # by their column's number, so there may be gaps
    deck: dict[str, str] = field(default_factory=dict)
    cells: dict[Meaning, str] = field(default_factory=dict, compare=False)

    @property
    def named_type(self) -> str | None:
        return TYPES.get(squash(self.fields.get("type", "")[:100]))


def read_record(row: Row, columns: list[Column]) -> Record:
    number, cells = row
    record = Record(number)
    for column in sorted(columns, key=lambda column: column.meaning.number):
        meaning, cell = column.meaning, column.cell(cells)
        record.cells[meaning] = record.cells.get(meaning) or cell
        if not cell:
            continue
        fields = record.fields
        if meaning.language:
            fields = fields.setdefault("translations", {}).setdefault(meaning.language, {})
        if meaning.name.startswith("deck_"):
            record.deck[meaning.name.removeprefix("deck_")] = cell
        elif column.holds_all_options and meaning.language:
            fields["options"] = split_options(cell)
        elif column.holds_all_options:
            record.options = dict(enumerate(split_options(cell), 1))
        elif meaning.name == "option" and not meaning.language:
            record.options[meaning.number] = cell
        elif meaning.name in (*LISTS, "wrong"):
            fields.setdefault(LISTS.get(meaning.name, meaning.name), []).append(cell)
        elif meaning.name == "tags":
            fields.setdefault("tags", []).extend(split_tags(cell))
        else:
            fields[meaning.name] = cell
    return record
