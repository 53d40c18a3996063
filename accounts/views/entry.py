"""The ways in: the front page, the link that `serve` prints, invitations and password resets."""

from allauth.account import views as allauth_views
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib.auth import login, logout
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.forms import NewAccountForm
from accounts.members import invitations, membership
from accounts.models import Member, User
from accounts.once.pages import once_only
from accounts.quotas import Quota, network_of
from accounts.sign_in import terminal_links

RESET_REQUESTS = Quota("reset requests", 1000)


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "accounts/welcome.html", {"is_set_up": terminal_links.first_owner() is not None})
    memberships = request.user.memberships.select_related("organisation")
    if len(memberships) == 1:
        return _landing(memberships[0])
    return render(request, "accounts/organisations.html", {"memberships": memberships})


def _landing(member: Member) -> HttpResponse:
    return redirect("workshops" if member.is_game_master else "follow-up", member.organisation.slug)


def spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", status=404)


@never_cache
@once_only
def sign_in_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = terminal_links.find(secret, first_run=False)
    if link is None:
        return spent_link(request)
    # A browser that fetches ahead must not spend it.
    if request.method != "POST" and terminal_links.WITHOUT_ASKING not in request.GET:
        return render(request, "accounts/sign_in_link.html", {"link": link})
    if not terminal_links.spend(link):
        return spent_link(request)
    if request.user == link.user:  # their other tabs keep the session
        return redirect("home")
    logout(request)
    response: HttpResponse = perform_login(request, link.user)  # which asks for a second factor
    return response


@never_cache
@once_only
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = invitations.find(secret)
    if found is None:
        return render(request, "accounts/spent_invitation.html", status=404)
    account = User.objects.filter(email=found.email).first()
    # An existing account must sign in by itself: the link never sets its password.
    form = None if account else NewAccountForm(request.POST or None)
    if request.method == "POST" and (form.is_valid() if form else request.user == account):
        user = account or membership.new_user(found.email, **(form.cleaned_data if form else {}))
        with transaction.atomic():
            if account is None:
                user.save()
            invitations.accept(found, user)
        login(request, user)
        return _landing(user.memberships.get(organisation=found.organisation))
    return render(request, "accounts/invitation.html", {"invitation": found, "account": account, "form": form})


def password_reset(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_MAIL:
        return render(request, "accounts/reset_by_command.html")
    if request.method == "POST" and not RESET_REQUESTS.spend(network_of(request.META["REMOTE_ADDR"])):
        return render(request, "429.html", status=429)
    response: HttpResponse = allauth_views.password_reset(request)
    return response
