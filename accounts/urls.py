from allauth.account import views as allauth_views
from django.urls import include, path, re_path

from accounts.once.pages import once_only
from accounts.views import account, details, directory, entry, hosted_sign_in, organisation, sites
from accounts.views.hosted_sign_in import two_factor_page

# Only these of allauth's pages: sign-up stays closed, and an address is changed in `details`.
sign_in = [
    path("login/", allauth_views.login, name="account_login"),
    path("logout/", allauth_views.logout, name="account_logout"),
    path("password/change/", once_only(allauth_views.password_change), name="account_change_password"),
    path("password/set/", once_only(allauth_views.password_set), name="account_set_password"),
    path("password/reset/", entry.password_reset, name="account_reset_password"),
    path("password/reset/done/", allauth_views.password_reset_done, name="account_reset_password_done"),
    path("password/reset/key/done/", entry.home, name="account_reset_password_from_key_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        once_only(allauth_views.password_reset_from_key),
        name="account_reset_password_from_key",
    ),
    path("confirm/", allauth_views.reauthenticate, name="account_reauthenticate"),
    path("sso/", hosted_sign_in.start_sso, name="sso"),
    path("sso/callback/", hosted_sign_in.finish_sso, name="sso-callback"),
]

two_factor = [
    path("", two_factor_page("base.views.index"), name="mfa_index"),
    path("code/", two_factor_page("base.views.authenticate"), name="mfa_authenticate"),
    path("confirm/", two_factor_page("base.views.reauthenticate"), name="mfa_reauthenticate"),
    path("on/", once_only(two_factor_page("totp.views.activate_totp", sets_up=True)), name="mfa_activate_totp"),
    path("off/", once_only(two_factor_page("totp.views.deactivate_totp")), name="mfa_deactivate_totp"),
    path("recovery/", two_factor_page("recovery_codes.views.view_recovery_codes"), name="mfa_view_recovery_codes"),
    path(
        "recovery/new/",
        once_only(two_factor_page("recovery_codes.views.generate_recovery_codes")),
        name="mfa_generate_recovery_codes",
    ),
]

of_organisation = [
    path("account/", account.account, name="account"),
    path("account/details/", details.edit, name="account-details"),
    path("account/address/", details.confirm_address, name="confirm-address"),
    path("tokens/<uuid:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("organisation/", organisation.overview, name="organisation"),
    path("logo/", organisation.change_logo, name="change-logo"),
    path("audit-log/", organisation.audit_log, name="audit-log"),
    path("invitations/", organisation.invite, name="invite"),
    path("invitations/<uuid:invitation_id>/withdraw/", organisation.withdraw_invitation, name="withdraw-invitation"),
    path("members/<uuid:member_id>/", organisation.change_member, name="change-member"),
    path("members/<uuid:member_id>/sites/", sites.limit_member, name="member-sites"),
    path("sites/", sites.overview, name="sites"),
    path("sites/<uuid:site_id>/", sites.edit, name="site"),
    path("directory/", directory.overview, name="directory"),
    path("directory/undo/", directory.undo_paste, name="undo-paste"),
    path("directory/new/", directory.edit_role, name="new-role"),
    path("directory/<uuid:role_id>/", directory.edit_role, name="role"),
]

urlpatterns = [
    path("", entry.home, name="home"),
    path("sign-in/<secret>/", entry.sign_in_link, name="sign-in-link"),
    path("invitation/<secret>/", entry.invitation, name="invitation"),
    path("logos/<slug:key>.png", organisation.logo, name="logo"),
    path("accounts/", include(sign_in)),
    path("accounts/two-factor/", include(two_factor)),
    path("o/<slug:organisation>/", include(of_organisation)),
]
