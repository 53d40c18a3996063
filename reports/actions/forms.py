"""A form for each step in an action's life. The rules are in `reports.actions.lifecycle`."""

from typing import TYPE_CHECKING, Any, ClassVar

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from accounts.models import Member
from reports.actions import lifecycle
from reports.forms import Prose
from reports.models import CHANGES_OF_STATUS, Action, ActionStatus, Happening, HistoryEntry

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LONGEST_TEXT = 5000


def _words(label: "StrOrPromise", **options: Any) -> Prose:
    return Prose(label=label, max_length=LONGEST_TEXT, widget=forms.Textarea({"rows": 3, "dir": "auto"}), **options)


def _day(label: "StrOrPromise", **options: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"), **options)


class OwnerForm(forms.Form):
    owner_name = forms.CharField(
        label=_("Owner's name or role"),
        max_length=100,
        required=False,
        widget=forms.TextInput({"dir": "auto", "list": "owner-names", "autocomplete": "off"}),
    )
    owner_email = forms.EmailField(
        label=_("Owner's email"),
        max_length=254,
        required=False,
        help_text=_("Give a name, an email address or both. The owner needs no account."),
        widget=forms.EmailInput({"list": "owner-emails", "autocomplete": "off"}),
    )


class PlanForm(OwnerForm):
    title = forms.CharField(label=_("What will change"), max_length=200, widget=forms.TextInput({"dir": "auto"}))
    due = _day(_("Due"))

    field_order = ["title", "owner_name", "owner_email", "due"]

    @property
    def plan(self) -> lifecycle.Plan:
        return lifecycle.Plan(**{name: self.cleaned_data[name] for name in PlanForm.base_fields})


class Step(forms.Form):
    name: ClassVar[str]
    heading: "StrOrPromise"
    button: ClassVar["StrOrPromise"]
    happening: str = ""  # what it records, if it changes the status

    def __init__(self, action: Action, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id=f"{self.name}-%s")
        self.action = action

    def take(self, member: Any) -> None:
        """The member is None for an owner who came by their link, and who is offered only the owner's steps."""
        raise NotImplementedError

    def already_taken(self) -> HistoryEntry | None:
        """By a colleague, in another tab, or by a first press."""
        latest = self.action.history.filter(happening__in=CHANGES_OF_STATUS).last()
        return latest if latest and latest.happening == self.happening else None

    @property
    def came_second(self) -> bool:
        return self.has_error(NON_FIELD_ERRORS, "already_taken")

    @property
    def words(self) -> list[str]:
        """All that was typed, and the name of any file."""
        typed = [self.cleaned_data[name] for name, field in self.fields.items() if isinstance(field, forms.CharField)]
        return [words for words in (*typed, *map(str, self.files.values())) if words]

    def adds_nothing_to(self, entry: HistoryEntry) -> bool:
        return set(self.words) <= {entry.text, entry.link, entry.file_name, entry.by}


class Complete(Step):
    name, heading, button = "complete", _("It is done: give evidence"), _("Mark as done")
    happening = Happening.COMPLETED
    text = _words(_("What was done"), required=False, help_text=_("Words, a link or a file: any one is enough."))
    link = forms.CharField(label=_("A link"), max_length=500, required=False, widget=forms.URLInput)
    file = forms.FileField(
        label=_("A file"),
        required=False,
        help_text=_("Up to 10 MB."),
        widget=forms.FileInput(
            {
                "data-largest": lifecycle.LARGEST_FILE,
                "data-too-large": _("That file is over 10 MB. Choose a smaller one, or give a link to it."),
            }
        ),
    )
    done_on = _day(_("Done on"), required=False, help_text=_("Only if it was before today."))

    def take(self, member: Member | None) -> None:
        given = {name: self.cleaned_data[name] for name in ("text", "link", "done_on")}
        if file := self.cleaned_data["file"]:
            lifecycle.require_small(file.size)  # before it is read into memory
            given |= {"file_name": file.name, "file": file.read()}
        lifecycle.complete(self.action, member, lifecycle.Evidence(**given))


class Reply(Step):
    name, heading, button = "reply", _("Add a reply from the owner"), _("Add the reply")
    text = _words(_("How it is going"))

    def take(self, member: Member | None) -> None:
        lifecycle.reply(self.action, member, self.cleaned_data["text"])


class Verify(Step):
    name, heading, button = "verify", _("Has the change taken place?"), _("Verify")
    happening = Happening.VERIFIED
    remark = _words(_("What you checked (optional)"), required=False)

    def take(self, member: Member) -> None:
        lifecycle.verify(self.action, member, remark=self.cleaned_data["remark"])


class SendBack(Step):
    name, heading, button = "send_back", _("Not yet: send it back"), _("Send back")
    happening = Happening.SENT_BACK
    reason = _words(_("What is still missing"))

    def take(self, member: Member) -> None:
        lifecycle.send_back(self.action, member, self.cleaned_data["reason"])


class RecordCheck(Step):
    name, heading, button = "record_check", _("Record a manager's check"), _("Record the check")
    by = forms.CharField(
        label=_("Checked by"),
        max_length=100,
        help_text=_("A manager who neither owns this action nor completed it. The history says that you recorded it."),
        widget=forms.TextInput({"dir": "auto"}),
    )
    on = _day(_("Checked on"))
    verdict = forms.ChoiceField(
        label=_("What they found"),
        choices=[("verified", _("The change has taken place")), ("sent_back", _("Something is still missing"))],
        initial="verified",
        widget=forms.RadioSelect,
    )
    remark = _words(_("What they said"), required=False, help_text=_("Needed if something is missing."))

    def __init__(self, action: Action, *args: Any) -> None:
        super().__init__(action, *args)
        self.initial = {"on": action.organisation.today()}
        self.happening = self.data.get("verdict", "")

    def take(self, member: Member) -> None:
        check, remark = lifecycle.Check(self.cleaned_data["by"], self.cleaned_data["on"]), self.cleaned_data["remark"]
        if self.cleaned_data["verdict"] == "verified":
            lifecycle.verify(self.action, member, check, remark)
        else:
            lifecycle.send_back(self.action, member, remark, check)


class WithdrawCheck(Step):
    name, heading, button = "withdraw_check", _("Correct a wrong check"), _("Withdraw the check")
    happening = Happening.CHECK_WITHDRAWN
    reason = _words(
        _("What was wrong"), help_text=_("The check stays in the history, and the action waits to be verified again.")
    )
    check = forms.IntegerField(required=False, widget=forms.HiddenInput)  # the one that the page showed

    def __init__(self, action: Action, *args: Any) -> None:
        super().__init__(action, *args)
        self.initial = {"check": check.pk if (check := action.standing_check) else None}

    def clean(self) -> None:
        shown, standing = self.cleaned_data.get("check"), self.initial["check"]
        if shown and standing and shown != standing:
            self.data = {"reason": self.data.get("reason"), "check": standing}
            raise forms.ValidationError(_("The history has a newer check. To withdraw that one, press again."))

    def take(self, member: Member) -> None:
        lifecycle.withdraw_check(self.action, member, self.cleaned_data["reason"])


class Edit(Step, MergingForm, PlanForm):
    name, heading, button = "edit", _("Change the title, owner or date"), _("Save")
    hands_on = forms.BooleanField(label=_("Someone else takes it over, even if the name looks alike"), required=False)

    field_order = ["title", "owner_name", "owner_email", "hands_on", "due"]

    def __init__(self, action: Action, *args: Any) -> None:
        super().__init__(action, *args)
        self.initial = {name: getattr(action, name) for name in PlanForm.base_fields}
        if action.needs_owner:
            self.heading = _("Give it a new owner")
            self.initial |= dict.fromkeys(OwnerForm.base_fields, "")
            self.fields["hands_on"].widget = forms.HiddenInput()

    def full_clean(self) -> None:
        """A name and an address are one owner: merged apart, they could pair one person's with another's."""
        owner = [self[name] for name in OwnerForm.base_fields]
        shown = [self.data.get(field.html_initial_name, field.initial) for field in owner]
        typed, stored = [field.data or "" for field in owner], [field.initial for field in owner]
        clashes = shown not in (typed, stored) and typed != stored
        if clashes:
            self.data = dict(self.data.items()) | {field.html_initial_name: field.initial for field in owner}
        super().full_clean()
        if clashes:
            sentence = _(
                "Someone has changed the owner to “%(owner)s” since you opened the page. To use yours, save again."
            )
            self.add_error("owner_name", sentence % {"owner": ", ".join(filter(None, stored)) or self.action.owner})

    def take(self, member: Member) -> None:
        lifecycle.change(self.action, member, self.plan, hands_on=self.cleaned_data["hands_on"])


class Drop(Step):
    name, heading, button = "drop", _("Drop this action"), _("Drop it for good")
    happening = Happening.DROPPED
    reason = _words(_("Why it is dropped"))

    def take(self, member: Member) -> None:
        lifecycle.drop(self.action, member, self.cleaned_data["reason"])


OWNERS_STEPS: list[type[Step]] = [Complete, Reply]
MEMBERS_STEPS: list[type[Step]] = [*OWNERS_STEPS, Verify, SendBack, RecordCheck, WithdrawCheck, Edit, Drop]


def offered(action: Action, member: Member | None) -> list[type[Step]]:
    """What a member, or else the owner, may do now: the likeliest first."""
    may_correct = member and lifecycle.check_to_withdraw(action) and not lifecycle.why_not_withdraw(action, member)
    correction: list[type[Step]] = [WithdrawCheck] if may_correct else []
    if action.needs_owner:
        return [Edit, Complete, *correction, Drop]
    if action.status == ActionStatus.OPEN:
        return [Complete, Reply, Edit, *correction, Drop] if member else [Complete, Reply]
    if action.status != ActionStatus.DONE:
        return correction
    if member is None:
        return [Reply]
    own_check: list[type[Step]] = [] if lifecycle.why_not_verify(action, member) else [Verify, SendBack]
    return [*own_check, *([RecordCheck] if member.is_game_master else []), Reply, Drop]
