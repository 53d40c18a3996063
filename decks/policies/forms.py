from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from decks.formats.reading import Unreadable
from decks.models import Clause, Policy
from decks.policies.reading.files import LARGEST_POLICY, read_policy


class SourceForm(forms.Form):
    """Its fields have the names of those of a deck's import, whose page can so hand its file over."""

    source = forms.ChoiceField(
        label=_("Where is your policy?"),
        choices=[("file", _("In a file")), ("pasted", _("In text that I will paste"))],
        initial="file",
        widget=forms.RadioSelect({"class": "inline"}),
    )
    file = forms.FileField(
        label=_("Your file"), help_text=_("Word (.docx), or a PDF with text. Up to 15 MB."), required=False
    )
    pasted = forms.CharField(label=_("Your text"), required=False, widget=forms.Textarea({"rows": 12, "dir": "auto"}))

    def clean(self) -> None:
        if self.errors:
            return
        field = self.cleaned_data["source"]
        if not (given := self.cleaned_data[field]):
            self.add_error(field, _("Choose a file first.") if field == "file" else _("Paste the text first."))
            return
        name, data = (given.name, given.read(LARGEST_POLICY + 1)) if field == "file" else ("", given.encode())
        try:
            self.cleaned_data["policy"] = read_policy(name, data)
        except Unreadable as error:
            self.add_error(field, str(error))


class TitleForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Policy
        fields = ("title",)
        labels = {"title": _("Title")}
        help_texts = {"title": _("Players see it above each clause.")}


class ClauseForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Clause
        fields = ("number", "heading", "text")
        labels = {"number": _("Number"), "heading": _("Heading"), "text": _("Text")}
        widgets = {"text": forms.Textarea({"rows": 8, "dir": "auto"})}

    def __init__(self, data: Any, clause: Clause) -> None:
        # A browser sends each line end as two characters, which would count against the limit.
        super().__init__(data and {name: value.replace("\r\n", "\n") for name, value in data.items()}, instance=clause)
