"""Organisations, and who belongs to them."""

from collections.abc import Collection
from itertools import count

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.dispatch import Signal
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import audit
from accounts.members import browsers, tokens
from accounts.models import Deed, Member, MemberRole, Organisation, Site, User

game_master_left = Signal()  # with `organisation`, once someone may no longer run some of its workshops
member_leaving = Signal()  # with `member` and `by`, just before the membership is deleted


def create_organisation(slug: str, name: str, time_zone: str = "UTC") -> Organisation:
    organisation = Organisation(slug=slug, name=name.strip(), language=get_language(), time_zone=time_zone)
    organisation.full_clean()
    organisation.save()
    return organisation


def free_slug(name: str) -> str:
    stem = slugify(name)[:40] or "organisation"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if not Organisation.objects.filter(slug=slug).exists())


def normal_email(email: str) -> str:
    return email.strip().lower()


def create_user(email: str, name: str = "", password: str | None = None) -> User:
    user = new_user(email, name, password)
    user.save()
    return user


def new_user(email: str, name: str = "", password: str | None = None) -> User:
    """It is not stored yet. Hashing a password is slow on purpose, so call this before a transaction."""
    validate_email(email)
    user = User(email=normal_email(email), name=name)
    user.set_password(password)
    return user


@transaction.atomic
def add_member(organisation: Organisation, email: str, role: str) -> Member:
    """Makes the account, with no password, if there is none. An existing member gets the new role."""
    user = User.objects.filter(email=normal_email(email)).first() or create_user(email.strip())
    member, created = Member.objects.get_or_create(organisation=organisation, user=user, defaults={"role": role})
    if created:
        audit.record(organisation, None, Deed.MEMBER_ADDED, user.email, role)
    else:
        change_role(member, role)
    return member


@transaction.atomic
def change_role(member: Member, role: str, by: Member | None = None) -> None:
    if role != MemberRole.OWNER:
        _require_another_owner(member)
        member.invitations.all().delete()  # or a former owner could invite themselves back
    if role != member.role:
        audit.record(member.organisation, by, Deed.ROLE_CHANGED, member.user.email, role)
    if member.is_game_master and role == MemberRole.MANAGER:
        game_master_left.send(Member, organisation=member.organisation)
    if role == MemberRole.OWNER:
        limit_to_sites(member, [], by)
    member.role = role
    member.save(update_fields=["role"])


@transaction.atomic
def limit_to_sites(member: Member, sites: Collection[Site], by: Member | None = None) -> None:
    """With no sites, the limit is lifted."""
    require_limitable(member.role, sites)
    member.organisation.lock()  # so that none of these sites is deleted meanwhile
    before = set(member.sites.all())
    if before == set(sites):
        return
    member.sites.set(sites)
    vars(member).pop("site_names", None)
    deed = Deed.MEMBER_LIMITED if sites else Deed.LIMIT_LIFTED
    audit.record(member.organisation, by, deed, with_sites(member.user.email, sites))
    if member.is_game_master and sites and (not before or before - set(sites)):
        game_master_left.send(Member, organisation=member.organisation)


def require_limitable(role: str, sites: Collection[Site]) -> None:
    if sites and role == MemberRole.OWNER:
        raise ValidationError(_("An owner works for every site, and cannot be limited."))


def with_sites(email: str, sites: Collection[Site]) -> str:
    return f"{email} ({', '.join(site.name for site in sites)})" if sites else email


@transaction.atomic
def remove_member(member: Member, by: Member | None = None) -> None:
    member_leaving.send(Member, member=member, by=by)
    _require_another_owner(member)
    if not Member.objects.filter(pk=member.pk).exists():  # another owner has just done it
        return
    for token in member.tokens.all():
        tokens.revoke(token, by)
    audit.record(member.organisation, by, Deed.MEMBER_REMOVED, member.user.email)
    member.delete()
    if member.is_game_master:
        game_master_left.send(Member, organisation=member.organisation)
    if not member.user.memberships.exists():
        browsers.sign_out(member.user)


def _require_another_owner(member: Member) -> None:
    owners = member.organisation.members.select_for_update().filter(role=MemberRole.OWNER)
    if list(owners) == [member]:
        raise ValidationError(_("An organisation needs an owner. Make someone else an owner first."))
