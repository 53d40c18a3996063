"""The forms of one role and its holders. A page that is out of date undoes nothing that a colleague has saved."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.directory import site_records
from accounts.directory.changes import FIELDS, Details, details_of
from accounts.directory.lookup import same_name
from accounts.merging import MergingForm
from accounts.models import Holder, Member, Role


class RoleForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Role
        fields = ["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.instance.organisation.roles.exclude(pk=self.instance.pk)
        if any(same_name(other.name) == same_name(name) for other in others):
            raise forms.ValidationError(_("The directory already has this role."))
        return name


class HolderForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Holder
        fields = FIELDS
        widgets = {"site": forms.TextInput({"list": "site-names", "autocomplete": "off"})}

    def __init__(self, *args: Any, within: list[str] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.within = within

    def clean_site(self) -> str:
        typed: str = self.cleaned_data["site"]
        return site_records.own_site(self.within, typed) if self.within else typed


class _Holders(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    """Django expects a page to list the holders that are stored now, so the sent rows are first laid over those."""

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)
        self.clashes: list[str] = []
        self.has_unseen_changes = False
        if self.is_bound and self.management_form.is_valid():
            self.data = self._over_stored([self._sent(place) for place in range(self.total_form_count())])
            del self.management_form  # it is cached

    def clean(self) -> None:
        super().clean()
        if self.clashes:
            raise forms.ValidationError(self.clashes)

    def _sent(self, place: int) -> dict[str, str]:
        """A row's values by field, and as `initial-FIELD` those that its page showed."""
        names = {name: f"{self.add_prefix(place)}-{name}" for name in (*FIELDS, "id", "DELETE")}
        names |= {f"initial-{name}": f"initial-{names[name]}" for name in FIELDS}
        return {name: self.data[sent_as] for name, sent_as in names.items() if sent_as in self.data}

    def _over_stored(self, sent: list[dict[str, str]]) -> QueryDict:
        stored = {str(holder.pk): details_of(holder) for holder in self.get_queryset()}
        by_id = {row.get("id"): row for row in sent}
        rows = [self._stored_row(pk, details, by_id.get(pk)) for pk, details in stored.items()]
        for row in sent:
            if row.get("id") in stored or row.get("DELETE") or _typed(row) in stored.values():
                continue
            if row.get("id"):
                if _typed(row) == _shown(row, _typed(row)):
                    continue
                sentence = _("Someone has removed %(holder)s since you opened the page. To add them back, save again.")
                self.clashes.append(sentence % {"holder": row.get("name") or row.get("reach", "")})
            rows.append(_typed(row))
        data = QueryDict(mutable=True)
        data.update({f"{self.prefix}-TOTAL_FORMS": str(len(rows)), f"{self.prefix}-INITIAL_FORMS": str(len(stored))})
        for place, row in enumerate(rows):
            for name, value in row.items():
                initial, dash, field = name.rpartition("-")
                data[f"{initial}{dash}{self.add_prefix(place)}-{field}"] = value
        return data

    def _stored_row(self, pk: str, stored: Details, sent: dict[str, str] | None) -> dict[str, str]:
        if sent is None or _shown(sent, stored) != stored:
            self.has_unseen_changes = True
            if sent and sent.get("DELETE"):
                sentence = _("Someone has changed %(holder)s since you opened the page. To remove them, save again.")
                self.clashes.append(sentence % {"holder": stored["name"] or stored["reach"]})
        return {"id": pk} | {f"initial-{name}": value for name, value in stored.items()} | (sent or stored)


def _typed(row: dict[str, str]) -> Details:
    return {name: row.get(name, "") for name in FIELDS}


def _shown(row: dict[str, str], otherwise: Details) -> Details:
    return {name: row.get(f"initial-{name}", otherwise[name]) for name in FIELDS}


HolderFormSet: Any = forms.inlineformset_factory(Role, Holder, HolderForm, _Holders, extra=1)


def forms_for(role: Role, member: Member, data: Any = None) -> tuple[RoleForm, Any]:
    """A limited member edits only their sites' holders, and cannot rename a role, which all sites share."""
    form, within = RoleForm(data, instance=role), member.site_names
    form.fields["name"].disabled = bool(within and role.name)
    holders = Holder.objects.filter(site__in=within) if within else None
    return form, HolderFormSet(data, instance=role, queryset=holders, form_kwargs={"within": within})
