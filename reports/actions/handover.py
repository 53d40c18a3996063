"""When an action passes from one person to another, and who then has to hear of it."""

from difflib import SequenceMatcher

from django.conf import settings

from accounts.directory.lookup import same_name
from reports.actions.people import People
from reports.models import Action, FormerOwner, HistoryEntry

ALIKE = 0.75  # two letters changing places in a name of four


def has_same_owner(before: Action, after: Action) -> bool:
    """An address decides, since the link was sent to it. With none, the name does."""
    if before.owner_left:
        return False
    if before.owner_email:
        return before.owner_email == after.owner_email
    people = People(after.source.organisation_id)
    was, now = (same_name(people.addressee(action) or action.owner_email) for action in (before, after))
    if now in people.names_for(was):
        return True
    return _is_a_typo(was, now) and not (people.is_listed(before.owner_name) and people.is_listed(after.owner_name))


def _is_a_typo(was: str, now: str) -> bool:
    has_same_numbers = list(filter(str.isdigit, was)) == list(filter(str.isdigit, now))  # “Driver 1”, “Driver 2”
    return has_same_numbers and SequenceMatcher(None, was, now).ratio() >= ALIKE


def release_owner(action: Action, entry: HistoryEntry) -> None:
    """The action is as its owner knew it. The reminders tell them, unless the first mail about it never went."""
    is_mailed = settings.SENDS_MAIL and action.owner_email and not action.organisation.made_up
    has_heard = action.last_reminders.filter(manager=None, assigned_at=action.assigned_at).exists()
    if not action.owner_left and (has_heard or not is_mailed):
        FormerOwner.objects.create(
            entry=entry, name=action.owner_name, email=action.owner_email, title=action.title, due=action.due
        )


def take_back_release(action: Action) -> None:
    """Someone who gets an action back before they were told need not hear that they had lost it."""
    known_by = {"email": action.owner_email} if action.owner_email else {"email": "", "name": action.owner_name}
    FormerOwner.objects.filter(entry__action=action, **known_by).delete()
