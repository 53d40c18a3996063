"""The paste's forms. The browser sends the text again with each change, so nothing is stored before saving."""

from functools import cached_property

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.credentials import digest
from accounts.directory import pasting
from accounts.directory.cells import Cells, rows_of
from accounts.directory.changes import RoleChange, changes_for
from accounts.directory.columns import SEARCHED_ROWS, Columns, Guesser
from accounts.models import Member

MEANINGS = {
    "role": pgettext_lazy("in the directory", "role"),
    "name": _("held by"),
    "reach": _("how to reach them"),
    "site": _("site"),
    "": _("Not imported"),
}


class _PastedText(forms.Form):
    rows = forms.CharField(
        label=_("Rows from a spreadsheet"),
        help_text=_(
            "Role, holder, how to reach them and site, in that order or under headers. Only the role is needed."
        ),
        strip=False,
        widget=forms.Textarea({"rows": 6}),
    )


class PasteForm(_PastedText):
    """As a program sends it, with no preview. It is valid only if nothing needs a person's eye."""

    within: list[str] | None = None  # the sender's limit to sites

    def clean_rows(self) -> list[pasting.Row]:
        return pasting.read_rows(self.cleaned_data["rows"], self.within)


class PreviewForm(_PastedText):
    """Its choices follow from the text. Each holds only while the rows that it was made for stay the same."""

    def __init__(self, member: Member, data: QueryDict | None) -> None:
        super().__init__(data.dict() if data else None)
        self.organisation, self.within = member.organisation, member.site_names
        self.reading: pasting.Reading | None = None

    def clean_rows(self) -> list[Cells]:
        if not (rows := rows_of(self.cleaned_data["rows"])):
            raise forms.ValidationError(self.fields["rows"].error_messages["required"])
        return rows

    def clean(self) -> None:
        if not (rows := self.cleaned_data.get("rows")):
            return
        guesser = Guesser(rows, list(self.organisation.roles.values_list("name", flat=True)))
        if (header_row := self._ask_for_header(guesser)) is not None:
            self.reading = pasting.read(rows, header_row, self._ask_for_columns(guesser, header_row), self.within)

    @cached_property
    def changes(self) -> list[RoleChange]:
        return changes_for(self.organisation, self.reading.entries, within=self.within) if self.reading else []

    @property
    def is_ready(self) -> bool:
        return bool(self.reading and not self.reading.errors)

    @property
    def fingerprint(self) -> str:
        return digest(repr(self.changes))

    @property
    def was_previewed(self) -> bool:
        """Whether the page that sent this showed these very changes."""
        return self.data.get("initial-changes") == self.fingerprint

    def choices(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name != "rows"]

    def _ask_for_header(self, guesser: Guesser) -> int | None:
        guess = guesser.header()
        options = {"": str(_("Choose…"))} if guess is None else {}
        options["0"] = str(_("There is none"))
        for number, cells in guesser.rows[:SEARCHED_ROWS]:
            options[str(number)] = f"{number}: {pasting.excerpt(', '.join(filter(None, cells)))}"
        field = forms.ChoiceField(label=_("Header row"), choices=options, required=False)
        chosen = self._ask("header_row", field, "" if guess is None else str(guess), about=(guesser.rows[0], guess))
        return int(chosen) if chosen else None

    def _ask_for_columns(self, guesser: Guesser, header_row: int) -> Columns:
        guesses, header = guesser.columns(header_row), dict(guesser.rows).get(header_row, [])
        options = {meaning: capfirst(label) for meaning, label in MEANINGS.items()}
        chosen = {}
        for place, guess in guesses.items():
            cells = ("".join(cells[place : place + 1]) for number, cells in guesser.rows if number > header_row)
            title = pasting.excerpt("".join(header[place : place + 1]))
            field = forms.ChoiceField(
                label=title or _("Column %(letter)s") % {"letter": place + 1},
                help_text=pasting.excerpt(next(filter(None, cells), "")),
                choices=options,
                required=False,
            )
            chosen[place] = self._ask(f"column_{place + 1}", field, guess, about=(header_row, header, guesses))
        return chosen

    def _ask(self, name: str, field: forms.ChoiceField, guess: str, about: object) -> str:
        """The field's name says which rows it is about, so an answer about other rows is not found."""
        name = f"{name}_{digest(repr(about))[:8]}"
        self.fields[name] = field
        is_chosen = name in self.data and field.valid_value(self.data[name])
        self.data = {**self.data, name: self.data[name] if is_chosen else guess}
        return str(self.data[name])
