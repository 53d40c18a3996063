from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.merging import MergingForm
from decks.formats.reading import Unreadable
from register import erasing, names
from register.models import LONGEST_PERIOD, Periods
from register.staff_list import reading, tables
from register.staff_list.reading import PeopleList

MOST_ERRORS_SHOWN = 20
ROWS = {"rows": 8, "spellcheck": "false", "wrap": "off"}


class SigningForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Your full name"), widget=forms.TextInput({"dir": "auto"}))
    staff_id = forms.CharField(label=gettext_lazy("Your staff number, if you have one"), required=False)
    acknowledged = forms.BooleanField(
        label=gettext_lazy("I have read our code of conduct, and I will follow it."),
        help_text=gettext_lazy("You can sign without this."),
        required=False,
    )

    def clean_name(self) -> str:
        return names.clean_name(self.cleaned_data["name"])

    def clean_staff_id(self) -> str:
        return names.clean_number(self.cleaned_data["staff_id"])


class PaperForm(forms.Form):
    rows = forms.CharField(
        label=gettext_lazy("One person on each line"),
        help_text=gettext_lazy("The name, then a comma and the staff number, if they have one."),
        widget=forms.Textarea(ROWS),
        strip=False,
    )
    acknowledged = forms.BooleanField(
        label=gettext_lazy("They all acknowledged the code of conduct on the paper"), required=False
    )

    def clean_rows(self) -> list[names.Named]:
        try:
            listed = _without_errors(reading.read(tables.of_text(self.cleaned_data["rows"])))
        except Unreadable as refusal:
            raise forms.ValidationError(str(refusal)) from None
        # With no header, what looks like a site here is the rest of a name: “Yusuf, Amina”.
        if not listed.columns.header and (split := next((each for each in listed.people if each.site), None)):
            problem = _("A comma seems to split a cell in two. Remove it, or put the cell in quotation marks.")
            raise forms.ValidationError(_("Row %(row)d: %(problem)s") % {"row": split.row, "problem": problem})
        return [each.who for each in listed.people]


class StaffListForm(forms.Form):
    """Once it is valid, `listed` holds the people and `notes` what was not read."""

    file = forms.FileField(
        label=gettext_lazy("Choose a spreadsheet"),
        required=False,
        widget=forms.FileInput({"accept": ".xlsx,.ods,.csv,.tsv,.txt"}),
    )
    rows = forms.CharField(
        label=gettext_lazy("Or paste its rows"),
        help_text=gettext_lazy("Columns: name, staff number, site. Only the name is needed."),
        required=False,
        widget=forms.Textarea(ROWS),
        strip=False,
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["rows"]
        try:
            rows, self.notes = tables.of_file(file.read()) if file else (tables.of_text(text), [])
            self.listed = _without_errors(reading.read(rows))
            self.notes += self.listed.notes[:MOST_ERRORS_SHOWN]
        except Unreadable as refusal:
            self.add_error("file" if file else "rows", str(refusal))
        except forms.ValidationError as errors:
            self.add_error("file" if file else "rows", errors)


def _without_errors(listed: PeopleList) -> PeopleList:
    errors = listed.errors[:MOST_ERRORS_SHOWN]
    if more := len(listed.errors) - len(errors):
        errors.append(ngettext("%(n)d more row has an error.", "%(n)d more rows have errors.", more) % {"n": more})
    if errors:
        raise forms.ValidationError(errors)
    return listed


class PeriodsForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Periods
        fields = ["due_after", "kept_for"]

    def __init__(self, data: Any, periods: Periods) -> None:
        super().__init__(data, instance=periods)
        self.would_erase = 0

    def clean_kept_for(self) -> int | None:
        """A slip of the finger must not erase a year's proof."""
        kept_for: int | None = self.cleaned_data["kept_for"]
        if kept_for and 0 < kept_for <= LONGEST_PERIOD and self.data.get("erase") != str(kept_for):
            self.would_erase = sum(rows.count() for rows in erasing.older_than(kept_for, self.instance.organisation))
        return kept_for
