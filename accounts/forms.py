from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import logos
from accounts.directory import site_records
from accounts.members.membership import normal_email, require_limitable
from accounts.merging import MergingForm
from accounts.models import ApiToken, Invitation, Member, MemberRole, Organisation, Site, User


def _time_zones() -> list[str]:
    return ["UTC", *sorted(zone for zone in available_timezones() if "/" in zone)]


class NewAccountForm(forms.Form):
    name = forms.CharField(label=_("Your name"), max_length=100, widget=forms.TextInput({"autocomplete": "name"}))
    password = forms.CharField(
        label=_("Choose a password"),
        help_text=_("At least 10 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )


class FirstRunForm(NewAccountForm):
    organisation = forms.CharField(label=_("Your organisation's name"), max_length=100)
    email = forms.EmailField(label=_("Your email"), help_text=_("You sign in with it."), max_length=254)
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)  # the browser's

    field_order = ["organisation", "name", "email", "password"]

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"]) if self.cleaned_data["time_zone"] in _time_zones() else "UTC"

    def clean_email(self) -> str:
        email = normal_email(self.cleaned_data["email"])
        if User.objects.filter(email=email).exists():
            raise forms.ValidationError(_("An account already has this address. Use another."))
        return email


def _choice_of_sites(organisation: Organisation) -> forms.Field:
    return forms.ModelMultipleChoiceField(
        organisation.sites.all(),
        label=_("Limit to these sites"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("With none ticked, they work for every site."),
        error_messages={"invalid_choice": _("One of these sites has been deleted. Check them, and save again.")},
    )


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Invitation
        fields = ["email", "role"]


class InvitationToSitesForm(InvitationForm):
    def __init__(self, organisation: Organisation, data: Any = None) -> None:
        super().__init__(data)
        self.fields["sites"] = _choice_of_sites(organisation)

    def clean_sites(self) -> list[Site]:
        require_limitable(self.cleaned_data.get("role", ""), self.cleaned_data["sites"])
        return list(self.cleaned_data["sites"])


class MemberSitesForm(forms.Form):
    def __init__(self, member: Member, data: Any) -> None:
        super().__init__(data, initial={"sites": member.sites.all()})
        self.fields["sites"] = _choice_of_sites(member.organisation)


class SiteForm(MergingForm, forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=site_records.LONGEST_NAME, widget=forms.TextInput({"dir": "auto"})
    )
    staff = forms.IntegerField(
        label=_("Number of staff"),
        min_value=0,
        max_value=site_records.MOST_STAFF,
        required=False,
        help_text=_("Optional. A programme then shows how many of them took part."),
    )


class MemberRoleForm(forms.Form):
    role = forms.ChoiceField(choices=MemberRole.choices)


class TokenForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ApiToken
        fields = ["name"]


class OrganisationForm(MergingForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Organisation
        fields = ["name", "language", "time_zone", "minimum_group"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["minimum_group"].widget.attrs.update(min=3, max=10)
        self.fields["language"].required = False
        field, choices = self.fields["time_zone"], [(zone, zone.replace("_", " ")) for zone in _time_zones()]
        self.fields["time_zone"] = forms.ChoiceField(
            label=field.label, help_text=field.help_text, choices=choices, required=False
        )

    def clean_language(self) -> str:
        return str(self.cleaned_data["language"] or self.instance.language)

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self.instance.time_zone)


class LogoForm(forms.Form):
    logo = forms.FileField(
        label=_("A PNG or JPEG picture"),
        help_text=_("It stands beside your name on pages, the projector, printed cards and reports."),
        widget=forms.FileInput({"accept": "image/png,image/jpeg"}),
    )

    def clean_logo(self) -> bytes:
        return logos.redrawn(self.cleaned_data["logo"].read())
