"""The only way to sign up."""

import logging
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import audit, links
from accounts.credentials import digest, new_secret
from accounts.members.membership import normal_email, require_limitable, with_sites
from accounts.models import Deed, Invitation, Member, Site, User

LIFETIME = timedelta(days=14)

logger = logging.getLogger(__name__)


def pending() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def find(secret: str) -> Invitation | None:
    return pending().select_related("organisation").filter(digest=digest(secret)).first()


@transaction.atomic
def invite(
    owner: Member, email: str, role: str, secret: str = "", sites: Collection[Site] = ()
) -> tuple[Invitation, str]:
    """Returns the invitation and the path of its link, which is not stored."""
    organisation, email, secret = owner.organisation, normal_email(email), secret or new_secret()
    require_limitable(role, sites)
    organisation.lock()  # or two at once would both stay
    if organisation.members.filter(user__email=email).exists():
        raise ValidationError(_("%(email)s is already a member.") % {"email": email})
    organisation.invitations.filter(email=email).delete()
    invitation = organisation.invitations.create(
        email=email, role=role, invited_by=owner, digest=digest(secret), expires_at=timezone.now() + LIFETIME
    )
    invitation.sites.set(sites)
    audit.record(organisation, owner, Deed.INVITED, with_sites(email, sites), role)
    return invitation, reverse("invitation", args=[secret])


@transaction.atomic
def withdraw(invitation: Invitation, by: Member) -> None:
    audit.record(invitation.organisation, by, Deed.INVITATION_WITHDRAWN, invitation.email)
    invitation.delete()


def mail(invitation: Invitation, path: str) -> bool:
    """Only a public address is worth mailing: a laptop's would not open."""
    if not (settings.SENDS_MAIL and settings.PUBLIC_URL):
        return False
    body = render_to_string("accounts/invitation_mail.txt", {"invitation": invitation, "link": links.absolute(path)})
    try:
        send_mail(_("Your invitation to Followthrough"), body, None, [invitation.email])
    except OSError as error:
        logger.error("An invitation could not be mailed: %s", type(error).__name__)
        return False
    return True


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    invitation.organisation.lock()
    sites = list(invitation.sites.all())
    if not Invitation.objects.filter(pk=invitation.pk).exists():  # withdrawn meanwhile, and its sites with it
        return
    member, is_new = invitation.organisation.members.get_or_create(user=user, defaults={"role": invitation.role})
    if is_new:
        audit.record(member.organisation, member, Deed.MEMBER_ADDED, with_sites(user.email, sites), member.role)
        member.sites.set(sites)
    invitation.delete()
