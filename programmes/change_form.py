"""The form of a change for every site: what will change, by when, and who owns it at each site."""

from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from accounts.models import Organisation, Site
from programmes.changes import Owner
from reports.actions.forms import PlanForm
from reports.actions.owners import holder_at


class CommonChangeForm(MergingForm, forms.Form):
    title = PlanForm.base_fields["title"]
    due = PlanForm.base_fields["due"]
    role = forms.ChoiceField(
        label=_("Fill in the owners from the directory"),
        required=False,
        help_text=_("Each site gets the person who has this role there. You can type another owner."),
    )

    def __init__(self, organisation: Organisation, sites: list[Site], data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.sites, self.roles = sites, list(organisation.roles.prefetch_related("holders"))
        self.fields["role"].choices = [("", _("Choose…")), *((role.pk, role.name) for role in self.roles)]  # type: ignore[attr-defined]
        for site in sites:
            self.fields[f"name-{site.pk}"] = forms.CharField(
                label=_("Owner's name or role"), max_length=100, required=False, widget=forms.TextInput({"dir": "auto"})
            )
            self.fields[f"email-{site.pk}"] = forms.EmailField(label=_("Owner's email"), max_length=254, required=False)

    def __getitem__(self, name: str) -> forms.BoundField:
        field = super().__getitem__(name)
        field.field.show_hidden_initial = name in {"title", "due"}  # nothing else is stored yet
        return field

    def rows(self) -> list[tuple[Site, forms.BoundField, forms.BoundField]]:
        return [(site, self[f"name-{site.pk}"], self[f"email-{site.pk}"]) for site in self.sites]

    @cached_property
    def proposals(self) -> dict[str, dict[str, dict[str, str]]]:
        """An owner by role and by site. The page fills its rows from these."""
        return {str(role.pk): {str(site.pk): holder_at(role, site.name) for site in self.sites} for role in self.roles}

    @property
    def owners(self) -> dict[str, Owner]:
        """By the site's name. A row that is left empty gets the role's holder."""
        data, owners = self.cleaned_data, {}
        for site in self.sites:
            typed = Owner(data[f"name-{site.pk}"], data[f"email-{site.pk}"])
            proposed = Owner(**self.proposals[data["role"]][str(site.pk)]) if data["role"] else Owner()
            owners[site.name] = typed if any(typed) else proposed
        return owners
