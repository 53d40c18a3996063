from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.models import Organisation
from decks.cards.by_type.scenario import ScenarioForm
from decks.cards.schema import CardJSON, Citation
from decks.formats.reading import LARGEST_FILE, Unreadable
from decks.incidents import logs
from decks.incidents.entries import Log
from decks.models import Deck, Incident
from decks.studio.identifying import copying


def new_deck(organisation: Organisation) -> Deck:
    """Not saved yet. It is not named after the file, since a file's name can name a person."""
    titles = set(organisation.decks.values_list("title", flat=True))
    title = str(_("From our own work"))
    numbered = (title, *(f"{title} {number}" for number in range(2, len(titles) + 2)))
    free = next(each for each in numbered if each not in titles)
    return Deck(organisation=organisation, title=free, kind=ScenarioForm.kind, language=get_language())


class LogForm(forms.Form):
    file = forms.FileField(
        label=_("Your log"),
        help_text=_("Excel, OpenDocument, CSV, Word or text, just as you keep it. Up to 5 MB."),
        required=False,
    )
    pasted = forms.CharField(
        label=_("Or paste it"), required=False, strip=False, widget=forms.Textarea({"rows": 4, "dir": "auto"})
    )
    deck = forms.ModelChoiceField(
        Deck.objects.none(), label=_("Put the cards in"), empty_label=_("A new deck"), required=False
    )

    def __init__(self, organisation: Organisation, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.decks = organisation.decks.filter(kind=ScenarioForm.kind, archived=False)
        self.fields["deck"].queryset = self.decks  # type: ignore[attr-defined]
        self.log: Log | None = None

    def clean(self) -> None:
        if self.errors:
            return
        upload, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        sources = [(upload.name, upload.read(LARGEST_FILE + 1))] if upload else []
        sources += [("", pasted.encode())] if pasted.strip() else []
        if not sources:
            raise forms.ValidationError(_("Choose a file, or paste your incidents."))
        try:
            self.log = sum((logs.read_log(name, data) for name, data in sources), Log())
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None


class IncidentCardForm(ScenarioForm):
    """It needs only the situation, in the author's own words. The options can wait."""

    def __init__(self, data: Any, incident: Incident, proposed: CardJSON, clauses: Iterable[Citation]) -> None:
        super().__init__(data, proposed, clauses)
        self.incident = incident
        self.copies: list[str] = []  # a sentence for each text that repeats the incident
        for name in ("policy_url", "tags", "source"):
            del self.fields[name]
        self.fields["text"].label = _("The situation, in your own words")
        self.fields["text"].help_text = _("Say “you”. Leave out who and where. Stop at the decision.")
        for name, field in self.fields.items():
            if name.startswith("option_"):
                field.widget.attrs["placeholder"] = field.label
        for name in self.fields.keys() & {"clause", "contact_role"}:  # the preview shows what they do
            self.fields[name].help_text = ""

    @property
    def option_rows(self) -> list[tuple[forms.BoundField, Any]]:
        """Each option, and the box that ticks it as our policy."""
        return [(self[f"option_{tick.data['value']}"], tick) for tick in self["policy_options"]]

    def clean(self) -> dict[str, Any]:
        typed = super().clean()
        found = (self._copy_in(name, text) for name, text in typed.items() if text and isinstance(text, str))
        self.copies = list(filter(None, found))
        return typed

    def _copy_in(self, name: str, text: str) -> str:
        if name == "text" and copying.is_nearly(text, self.incident.account):
            return str(_("This is nearly the incident’s own text. Tell it anew, in your own words."))
        if run := copying.quoted_run(text, self.incident.texts):
            return _("“%(words)s” is copied from the incident. Say it in your own words.") % {"words": run}
        return ""

    def is_ready(self) -> bool:
        """To be saved. Until then, these are no errors: its author is still typing."""
        if not self.is_valid():
            return False
        if not self.cleaned_data["text"]:
            self.add_error("text", _("Write the situation first."))
        for number in self.cleaned_data["policy_options"]:
            if not self.cleaned_data[f"option_{number}"]:
                self.add_error(f"option_{number}", _("This option is ticked as our policy, but it is empty."))
        return not (self.errors or self.copies)
