"""The forms that make and change a programme."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import transaction
from django.utils.formats import date_format
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from accounts.directory.site_records import LONGEST_NAME, named
from accounts.merging import MergingForm
from accounts.models import Member, Site
from games.protocol import Game
from programmes.set_up import lifecycle, workshops
from programmes.set_up.lifecycle import Period
from sessions.by_game.catalogue import PROFILES
from sessions.models import Programme, Workshop
from sessions.set_up import plans
from sessions.set_up.form import PlanForm, mode_field, newest_cards_field, register_field

MOST_NEW_SITES = 200


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))


class DetailsForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=lifecycle.LONGEST_TITLE)
    starts_on = _day(_("First day"))
    ends_on = _day(_("Last day"))

    def clean(self) -> None:
        if {"starts_on", "ends_on"} <= set(self.cleaned_data) and (problem := lifecycle.problem_with(self.period)):
            self.add_error("ends_on", problem)

    @property
    def period(self) -> Period:
        return Period(self.cleaned_data["starts_on"], self.cleaned_data["ends_on"])


class SitesForm(forms.Form):
    """It stands beside another form. `seen` is what its page showed, so that it undoes nobody's later change."""

    sites = forms.ModelMultipleChoiceField(
        Site.objects.none(), label=_("Sites"), required=False, widget=forms.CheckboxSelectMultiple({"class": "inline"})
    )
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    new_sites = forms.CharField(
        label=_("New sites"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Your offices or groups, one on each line."),
    )

    def __init__(self, data: Any, member: Member, ticked: list[Site]) -> None:
        super().__init__(data, initial={"sites": ticked, "seen": " ".join(str(site.pk) for site in ticked)})
        self.member, self.organisation = member, member.organisation
        self.fields["sites"].queryset = self.known = self.organisation.sites.all()  # type: ignore[attr-defined]
        if not member.is_owner:
            del self.fields["new_sites"]

    def clean_new_sites(self) -> list[str]:
        names = [" ".join(line.split()) for line in self.cleaned_data["new_sites"].splitlines() if line.strip()]
        if len(names) > MOST_NEW_SITES:
            raise forms.ValidationError(_("Add at most %(most)d sites at a time.") % {"most": MOST_NEW_SITES})
        for name in names:
            if len(name) > LONGEST_NAME:
                sentence = _("“%(name)s…” is longer than %(most)d characters. Put each site on its own line.")
                raise forms.ValidationError(sentence % {"name": name[:30], "most": LONGEST_NAME})
        return names

    def save(self) -> list[Site]:
        """Those that are ticked or typed."""
        typed = named(self.organisation, self.cleaned_data.get("new_sites", []), self.member)
        return list(dict.fromkeys([*self.cleaned_data["sites"], *typed]))

    def save_to(self, programme: Programme) -> None:
        wanted, seen = self.save(), self.cleaned_data["seen"].split()
        added = [site for site in wanted if str(site.pk) not in seen]
        removed = [site for site in self.known if str(site.pk) in seen and site not in wanted]
        lifecycle.change_sites(programme, added, removed)


class NewProgrammeForm(PlanForm, DetailsForm):
    in_view = PlanForm.in_view | {"starts_on", "ends_on", "keeps_register"}

    def __init__(self, data: Any, member: Member, game: Game[Any], asked: Mapping[str, Any]) -> None:
        super().__init__(data, member.organisation, game, asked)
        period = Period.year_from(member.organisation.today())
        middle = period.starts_on + (period.ends_on - period.starts_on) / 2
        self.initial |= {"title": f"{PROFILES[game.name].label} {middle.year}", **vars(period)}  # type: ignore[operator]
        self.fields["people"].label = _("How many people at one workshop?")

    def save(self, sites: SitesForm) -> Programme:
        title, tables, plan = self.cleaned_data["title"], self.cleaned_data["tables"], self.plan()
        with transaction.atomic():
            return lifecycle.create_programme(self.organisation, title, plan, sites.save(), self.period, tables)


class SettingsForm(MergingForm, DetailsForm):
    keeps_register = register_field()

    def __init__(self, data: Any, programme: Programme) -> None:
        super().__init__(data, initial={name: getattr(programme, name) for name in self.base_fields})
        self.programme = programme
        self.fields["keeps_register"].help_text = _("A change applies to the workshops that you start after it.")

    @transaction.atomic
    def save(self, sites: SitesForm) -> Programme:
        sites.save_to(self.programme)
        Programme.objects.filter(pk=self.programme.pk).update(**self.cleaned_data)
        return self.programme


class NextRunForm(DetailsForm):
    def __init__(self, data: Any, programme: Programme) -> None:
        initial = {"title": lifecycle.next_title(programme), **vars(lifecycle.next_period(programme))}
        super().__init__(data, initial=initial)
        self.programme = programme
        if plans.has_newer_cards(programme):
            self.fields["newest_cards"] = newest_cards_field()

    @transaction.atomic
    def save(self, sites: SitesForm) -> Programme:
        title, newest = self.cleaned_data["title"], self.cleaned_data.get("newest_cards", False)
        return lifecycle.run_again(self.programme, title, sites.save(), self.period, newest_cards=newest)


class WayForm(forms.Form):
    mode = mode_field()


class WorkshopChoice(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, workshop: Workshop) -> str:
        day = date_format(localdate(workshop.ended_at or workshop.created_at))
        return " · ".join(filter(None, [workshop.title, workshop.site, day]))


class AddWorkshopForm(forms.Form):
    workshop = WorkshopChoice(
        Workshop.objects.none(),
        label=_("Ended workshop"),
        empty_label=None,
        error_messages={"invalid_choice": _("That workshop is in another programme, or has been deleted.")},
    )
    site = forms.ChoiceField(label=_("Its site, if it has none"), required=False)

    def __init__(self, data: Any, programme: Programme) -> None:
        super().__init__(data)
        self.fields["workshop"].queryset = self.addable = workshops.addable(programme)  # type: ignore[attr-defined]
        self.sites = [site.name for site in programme.organisation.sites.all()]
        self.fields["site"].choices = [("", _("No site")), *zip(self.sites, self.sites, strict=True)]  # type: ignore[attr-defined]


class TakeOutForm(forms.Form):
    taken_out = WorkshopChoice(
        Workshop.objects.none(),
        label=_("Workshop in this programme"),
        empty_label=None,
        error_messages={"invalid_choice": _("That workshop is not in this programme.")},
    )

    def __init__(self, data: Any, programme: Programme) -> None:
        super().__init__(data)
        self.ended = programme.workshops.filter(ended_at__isnull=False, rehearsal=False)
        self.fields["taken_out"].queryset = self.ended  # type: ignore[attr-defined]
