"""A signed link that opens one action to its owner, who has no account."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse

from accounts import links
from reports.models import Action

LIFETIME = timedelta(days=60)
SALT = "action owner"


def link_to(action: Action) -> str | None:
    """None on a laptop, whose address would not open for them."""
    if not settings.PUBLIC_URL or action.owner_left:
        return None
    return links.absolute(reverse("action-link", args=[signing.dumps([action.pk.hex, _assignment(action)], salt=SALT)]))


def action_for(token: str) -> Action | None:
    try:
        action_id, assignment = signing.loads(token, salt=SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    action = Action.objects.with_sources().filter(pk=action_id, owner_left=False).first()
    return action if action and _assignment(action) == assignment else None


def _assignment(action: Action) -> str:
    """A former owner's link stops working."""
    return str(action.assigned_at.timestamp())
