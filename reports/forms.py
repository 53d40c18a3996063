from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from reports.models import CONCLUSION_LENGTH, TITLE_LENGTH, FollowUp
from sessions.models import Note
from sessions.refusals import Malformed


class Prose(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class NoteForm(forms.Form):
    note = forms.UUIDField()
    action = forms.ChoiceField(choices=[(action, action) for action in ("approve", "withhold", "erase")])


class ApprovalForm(forms.Form):
    seen = forms.CharField()
    text = Prose(
        max_length=Note._meta.get_field("text").max_length,
        error_messages={"required": _("A note needs some words. To drop it, withhold it.")},
    )


class ConclusionForm(forms.Form):
    card = forms.IntegerField()
    text = Prose(max_length=CONCLUSION_LENGTH, required=False)
    was = Prose(required=False)


class ChangeForm(forms.Form):
    title = forms.CharField(max_length=TITLE_LENGTH, error_messages={"required": _("A change needs a title.")})
    was = forms.CharField(required=False)


class SpokenChangeForm(forms.Form):
    change = Prose(max_length=TITLE_LENGTH, required=False)


def read(form_class: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    form = form_class(data)
    if not form.is_valid():
        raise Malformed("invalid", str(next(iter(form.errors.values()))[0]))
    return form.cleaned_data


class SummaryForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = FollowUp
        fields = ["summary"]
        widgets = {"summary": forms.Textarea({"rows": 5, "dir": "auto"})}
        help_texts = {"summary": _("It opens the report and its PDF. Leave the players' names out.")}
