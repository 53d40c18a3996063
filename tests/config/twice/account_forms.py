import re
from urllib.parse import urlsplit

from allauth.mfa.models import Authenticator
from django.core import signing

from accounts import logos
from accounts.members import details, invitations
from accounts.models import Deed, Member, Organisation, User
from accounts.sign_in import terminal_links
from accounts.sign_in.adapter import reset_link
from tests.accounts.pictures import png
from tests.accounts.sign_in.authenticator import code_for
from tests.config.twice.site import sends
from tests.forms import filled

NEW_PASSWORD = "another long password"


def audited(site, deed):
    return site.organisation.audit_log.filter(deed=deed).count()


@sends("accounts/account.html")
def make_a_token(site):
    shown_at = site.twice(site.url("account"), "Make a token", name="Script")
    assert site.owner.member.tokens.filter(name="Script").count() == 1
    assert "ft_" in site.browser.get(shown_at).text


@sends("accounts/account.html")
def revoke_a_token(site):
    site.twice(site.url("account"), "Revoke")
    assert audited(site, Deed.TOKEN_REVOKED) == 1


@sends("accounts/organisation.html")
def invite(site):
    site.twice(site.url("organisation"), "Make an invitation link", email="new@example.org")
    assert audited(site, Deed.INVITED) == 1


@sends("accounts/organisation.html")
def withdraw_an_invitation(site):
    invitations.invite(site.owner.member, "new@example.org", "manager")
    site.twice(site.url("organisation"), "Withdraw")
    assert audited(site, Deed.INVITATION_WITHDRAWN) == 1


@sends("accounts/organisation.html")
def change_a_members_role(site):
    other, page = site.new_member("manager").member, site.url("organisation")
    _address, values = site.form(page, "Save", role="game_master")
    site.both(site.browser, site.url("change-member", other), values)
    assert audited(site, Deed.ROLE_CHANGED) == 1


@sends("accounts/organisation.html")
def save_the_logo(site):
    page = site.url("organisation")
    site.both(site.browser, *site.form(page, "Save the logo"), {"logo": ("a.png", png(40, 40))})
    assert logos.png_of(site.organisation)


@sends("accounts/organisation.html")
def save_the_settings(site):
    site.twice(site.url("organisation"), "Save the settings", name="Delta Aid")
    assert Organisation.objects.get(pk=site.organisation.pk).name == "Delta Aid"


@sends("installation/organisation_data.html")
def delete_the_organisation(site):
    site.twice(site.url("organisation-data"), "Delete the organisation", name="River Relief")
    assert not Organisation.objects.filter(pk=site.organisation.pk).exists()


@sends("accounts/invitation.html")
def accept_an_invitation(site):
    path = invitations.invite(site.owner.member, "invited@example.org", "manager")[1]
    site.twice(path, "Accept the invitation", site.browser_of(), name="Made Up", password=NEW_PASSWORD)
    assert Member.objects.filter(user__email="invited@example.org").count() == 1


@sends("accounts/sign_in_link.html")
def sign_in_by_the_printed_link(site):
    link = urlsplit(terminal_links.issue(site.owner.member.user)).path
    assert site.twice(link, "Sign in as", site.browser_of()) == "/"


@sends("decks/first_run.html")
def first_run(site):
    Member.objects.update(role="game_master")  # the link works only while nobody is an owner
    typed = {"organisation": "First Aid", "name": "Made Up", "email": "first@example.org", "password": NEW_PASSWORD}
    site.twice(urlsplit(terminal_links.issue(None)).path, "Create the organisation", site.browser_of(), **typed)
    assert Organisation.objects.filter(name="First Aid").count() == 1


@sends("account/password_change.html")
def choose_a_password(site):
    browser = site.browser_of()
    page = browser.get(urlsplit(reset_link(site.owner.member.user)).path).headers["Location"]
    site.twice(page, "Save the password", browser, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert User.objects.get(pk=site.owner.member.user_id).password.startswith("pbkdf2")


def with_two_factor(site):
    site.forget_the_password()
    page = "/accounts/two-factor/on/"
    shown = site.browser.get(page).text
    code = code_for(re.search(r'class="secret">(\w+)', shown)[1])
    site.both(site.browser, *filled(shown, page, "Turn it on", code=code))
    confirm = "/accounts/two-factor/confirm/"
    address, values = site.form(confirm, "Continue", code=code)
    site.browser.post(address, data=values)
    return Authenticator.objects.filter(user=site.owner.member.user)


@sends("mfa/totp/activate_form.html")
def turn_two_factor_on(site):
    assert with_two_factor(site).filter(type="totp").count() == 1


@sends("mfa/recovery_codes/generate.html")
def make_new_recovery_codes(site):
    codes = with_two_factor(site).filter(type="recovery_codes")
    before = codes.get().pk
    site.twice("/accounts/two-factor/recovery/new/", "Make new codes")
    assert codes.get().pk == before + 1


@sends("mfa/totp/deactivate_form.html")
def turn_two_factor_off(site):
    factors = with_two_factor(site)
    site.twice("/accounts/two-factor/off/", "Turn it off")
    assert not factors.exists()


@sends("reports/actions/remove_member.html")
def remove_a_member(site):
    site.twice(site.url("remove-member", site.new_member("manager").member), "Remove the member")
    assert audited(site, Deed.MEMBER_REMOVED) == 1


@sends("accounts/details.html")
def correct_a_name(site):
    site.forget_the_password()
    site.twice(site.url("account-details"), "Save", name="Made Up")
    assert audited(site, Deed.MEMBER_CORRECTED) == 1


@sends("accounts/confirm_address.html")
def confirm_an_address(site):
    user = site.owner.member.user
    key = signing.dumps([user.pk, user.email, "proved@example.org"], salt=details.SALT)
    site.twice(f"{site.url('confirm-address')}?key={key}", "Use this address")
    assert audited(site, Deed.MEMBER_CORRECTED) == 1


@sends("accounts/sites.html")
def add_a_site(site):
    site.twice(site.url("sites"), "Add the site", name="Coast")
    assert audited(site, Deed.SITE_ADDED) == 1


@sends("accounts/site.html")
def delete_a_site(site):
    site.twice(site.url("site", site.organisation.sites.create(name="Coast")), "Delete the site")
    assert audited(site, Deed.SITE_DELETED) == 1


@sends("accounts/member_sites.html")
def limit_a_member(site):
    coast = site.organisation.sites.create(name="Coast")
    site.twice(site.url("member-sites", site.new_member("manager").member), "Save", sites=str(coast.pk))
    assert audited(site, Deed.MEMBER_LIMITED) == 1
