"""The import page's form. The browser sends the file again with each change, so nothing is stored before saving."""

import hashlib
from functools import cached_property
from pathlib import PurePath
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Member, Organisation
from decks.formats import files
from decks.formats.reading import LARGEST_ZIP, Decisions, Reading, Unreadable
from decks.formats.salvage import storable
from decks.importing import screening
from decks.incidents import logs
from decks.incidents.entries import Log
from decks.models import Deck
from decks.policies.reading.recognising import looks_like_a_policy
from decks.studio.identifying import known_names
from decks.studio.identifying.in_cards import Checker, Sighting

PASTED = "pasted.txt"


class ImportForm(forms.Form):
    source = forms.ChoiceField(
        label=_("Where are your cards?"),
        choices=[("file", _("In a file")), ("pasted", _("In text that I will paste"))],
        initial="file",
        widget=forms.RadioSelect({"class": "inline"}),
    )
    file = forms.FileField(
        label=_("Your file"),
        help_text=_(
            "Excel, OpenDocument, CSV, Word, text or JSON. Files for Kahoot, Quizizz, Blooket, Gimkit and Moodle "
            "work too. Up to 5 MB and 2,000 cards. A deck with pictures comes as a zip file of up to 15 MB."
        ),
        required=False,
    )
    pasted = forms.CharField(
        label=_("Your text"),
        help_text=_("From an email or a document, or cells copied from a spreadsheet. Put * before a right option."),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 9,
                "dir": "auto",
                "placeholder": _(
                    "1. A supplier sends you a gift. What do you do?\na) Keep it\n*b) Send it back\n"
                    "c) Ask whom it may concern\nGuidance: We accept no gifts.\nContact: Finance manager"
                ),
            }
        ),
    )
    deck = forms.ModelChoiceField(
        Deck.objects.none(),
        label=_("Import into"),
        empty_label=_("A new deck"),
        help_text=_("In a deck that you have, a card with the same key or text is updated. The others are added."),
        required=False,
    )
    title = forms.CharField(
        label=_("Title of the new deck"), max_length=200, required=False, widget=forms.TextInput({"dir": "auto"})
    )
    keep_faulty = forms.BooleanField(label=_("Import cards with errors too, to fix them in the draft"), required=False)
    keep_details = forms.BooleanField(label=_("Leave these as they are, and import only the cards"), required=False)
    not_incidents = forms.BooleanField(label=_("These are not real incidents. Import them as cards"), required=False)
    not_a_policy = forms.BooleanField(label=_("It is not a policy. Import it as cards"), required=False)
    basis = forms.CharField(required=False)  # of the plan that the preview showed
    suggested_title = forms.CharField(required=False, widget=forms.HiddenInput)
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, organisation: Organisation, *args: Any, member: Member | None = None, **kwargs: Any) -> None:
        """The warnings use only the names and incidents that `member` may read."""
        super().__init__(*args, **kwargs)
        self.organisation, self.member = organisation, member
        self._as_read: Reading | None = None
        self.to_replace: set[str] = set(self.data.getlist("replace")) if isinstance(self.data, QueryDict) else set()
        self.fields["deck"].queryset = organisation.decks.all()  # type: ignore[attr-defined]
        self.reading: Reading | None = None
        self.log: Log | None = None  # if the file looks like an incident log
        self.is_like_a_policy = False
        self.decisions: Decisions = {}
        self.was_previewed = False
        self.file_name = ""

    def clean(self) -> None:
        if self.errors:
            return
        name, data = self._source()
        if not name:
            return
        fingerprint = hashlib.sha256(data).hexdigest()
        self.was_previewed = self.cleaned_data["previewed"] == fingerprint
        # What was decided for one file does not hold for the next. Text that is being typed is still the same text.
        self.decisions = self._decisions() if self.was_previewed or name == PASTED else {}
        refusal = ""
        try:
            self.reading = self._read(name, data)
        except Unreadable as error:
            refusal = str(error)
        log = logs.log_in(name, data, self.reading)
        # A log's lessons may read like rules, and every game master can read a policy.
        self.is_like_a_policy = not (log and log.signs > 1) and looks_like_a_policy(name, data, self.reading)
        if self.is_like_a_policy and not (self.was_previewed and self.cleaned_data["not_a_policy"]):
            self.reading = None
            self.data = dict(self.data.items()) | {"previewed": fingerprint, "not_a_policy": ""}
            return
        self.log = log
        if self.log and not (self.was_previewed and self.cleaned_data["not_incidents"]):
            self.reading = None  # or its words would enter cards, and the import's record
            self.data = dict(self.data.items()) | {"previewed": fingerprint, "not_incidents": ""}
            if cause := logs.over_a_limit(self.log):
                raise forms.ValidationError(cause)
            return
        if self.reading is None:
            raise forms.ValidationError(refusal)
        self._as_read = self.reading
        if self.to_replace:
            self.reading = screening.without(self.reading, self._checker, self.to_replace)
        self.file_name = "" if name == PASTED else storable(name)
        suggestion = self.reading.deck["title"]
        if suggestion == PurePath(PASTED).stem:
            suggestion = str(_("Pasted cards"))
        if self.cleaned_data["title"] in {"", self.cleaned_data["suggested_title"]}:
            self.cleaned_data["title"] = suggestion
        self.data = dict(self.data.items()) | {
            "title": self.cleaned_data["title"],
            "suggested_title": suggestion,
            "previewed": fingerprint,
        }

    @cached_property
    def sightings(self) -> list[Sighting]:
        return screening.sightings_in(self._as_read, self._checker) if self._as_read else []

    @cached_property
    def _checker(self) -> Checker:
        return Checker.of(self.member) if self.member else Checker(known_names(self.organisation))

    def target(self, reading: Reading) -> Deck:
        """The deck that was chosen, or a new one that is not saved yet."""
        chosen: Deck | None = self.cleaned_data["deck"]
        return chosen or Deck(
            organisation=self.organisation,
            title=self.cleaned_data["title"],
            description=reading.deck.get("description", ""),
            kind=reading.deck["kind"],
            language=reading.deck["language"],
        )

    def _read(self, name: str, data: bytes) -> Reading:
        """A sheet with only some of a deck's columns may not show its kind. Its keys do."""
        reading, deck = files.read_file(name, data, self.decisions), self.cleaned_data["deck"]
        if deck and deck.kind != reading.deck["kind"]:
            keys = [card.content["key"] for card in reading.cards if not card.has_made_key]
            if deck.cards.filter(key__in=keys).exists():
                return files.read_file(name, data, {"kind": deck.kind, **self.decisions})
        return reading

    def _source(self) -> tuple[str, bytes]:
        if self.cleaned_data["source"] == "pasted":
            text = self.cleaned_data["pasted"]
            return PASTED if text.strip() else "", text.encode()
        upload = self.cleaned_data["file"]
        # One byte past the limit is enough for the reader to refuse it.
        return (upload.name, upload.read(LARGEST_ZIP + 1)) if upload else ("", b"")

    def _decisions(self) -> Decisions:
        """Only what the person changed. The rest is worked out afresh, as it may follow from their change."""
        posted = {key.removeprefix("choice-"): self.data[key] for key in self.data if key.startswith("choice-")}
        changed = {name: value for name, value in posted.items() if value != self.data.get(f"shown-{name}")}
        if "sheet" in changed:  # it has rows and columns of its own
            return {"sheet": changed["sheet"]}
        return {name: value for name, value in posted.items() if f"decided-{name}" in self.data} | changed
