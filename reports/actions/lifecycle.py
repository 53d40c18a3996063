"""An action's life: open, done with evidence, verified by someone else. Pages and the API both come through here."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.members.membership import normal_email
from accounts.models import Member, MemberRole, User
from decks.cards.schema import WEB_ADDRESS
from reports.actions import completion, handover, origins
from reports.actions.people import People, names_of
from reports.models import Action, ActionStatus, EvidenceFile, Happening, HistoryEntry, standing_after
from sessions.models import Workshop
from sessions.refusals import Conflict, Forbidden, Malformed, TooLarge

LARGEST_FILE = 10 * 1024 * 1024
USUAL_TIME = timedelta(days=30)
DUE_YEARS = range(2000, 2100)  # any other is a slip of the finger


@dataclass(frozen=True)
class Plan:
    title: str
    due: date
    owner_name: str = ""
    owner_email: str = ""


@dataclass(frozen=True)
class Evidence:
    text: str = ""
    link: str = ""
    file_name: str = ""
    file: bytes = b""
    done_on: date | None = None  # if it is recorded on a later day


@dataclass(frozen=True)
class Check:
    """One that a manager made away from this computer, and that a game master records."""

    by: str
    on: date


@transaction.atomic
def create(workshop: Workshop, member: Member, plan: Plan, origin: str = "") -> Action:
    workshop.lock()
    action = Action(workshop=workshop)
    if origin:
        source = origins.find(workshop, origin)
        action.origin, action.note, action.origin_text = origin, source.note, "" if source.note else source.text
        action.clause = source.clause
    begin(action, member, plan)
    completion.review(workshop)
    return action


def begin(action: Action, member: Member, plan: Plan) -> None:
    """Stores a new action. Its workshop or programme must be locked."""
    _apply(action, plan)
    action.save()
    action.history.create(happening=Happening.CREATED, by=str(member))


def change(action: Action, member: Member, plan: Plan, *, hands_on: bool = False) -> None:
    """A corrected name keeps the owner's link. `hands_on` says that it is someone else, however alike the names."""
    with _changing(action, ActionStatus.OPEN):
        before = copy(action)
        _apply(action, plan)
        hands_on = hands_on or not handover.has_same_owner(before, action)
        if not hands_on and _in_words(action) == _in_words(before):
            return
        entry = record_change(before, member)
        if hands_on:
            action.assigned_at, action.owner_left = timezone.now(), False
            handover.release_owner(before, entry)
            handover.take_back_release(action)


def correct(action: Action, member: Member, title: str, due: date) -> None:
    """Whoever owns it goes on owning it, and one that needs an owner still does."""
    with _changing(action, ActionStatus.OPEN):
        before = copy(action)
        _apply(action, Plan(title, due, action.owner_name, action.owner_email))
        if _in_words(action) != _in_words(before):
            record_change(before, member)


def record_change(before: Action, member: Member) -> HistoryEntry:
    text = _("It was: %(plan)s") % {"plan": _in_words(before)}
    return before.history.create(happening=Happening.CHANGED, by=str(member), text=text)


def reply(action: Action, member: Member | None, text: str) -> None:
    """The owner's word on how it is going: through their own link if there is no member, or else recorded by one."""
    with _changing(action, ActionStatus.OPEN, ActionStatus.DONE):
        _for_the_owner(action, member, Happening.REPLIED, text=_required(text, _("Write what the owner said.")))


def complete(action: Action, member: Member | None, evidence: Evidence) -> None:
    require_small(len(evidence.file))
    if evidence.link and not WEB_ADDRESS.match(evidence.link):
        raise Malformed("invalid", _("A link starts with https:// or http://, and has no spaces."))
    if not (evidence.text.strip() or evidence.link or evidence.file):
        raise Malformed("no_evidence", _("Give evidence: a few words, a link or a file."))
    with _changing(action, ActionStatus.OPEN):
        if evidence.done_on:
            _require_possible_day_of_work(action, evidence.done_on)
        file_name = (evidence.file_name[-200:] or "evidence") if evidence.file else ""
        entry = _for_the_owner(
            action,
            member,
            Happening.COMPLETED,
            text=evidence.text,
            link=evidence.link,
            file_name=file_name,
            checked_on=evidence.done_on,
        )
        action.status, action.completed_by = ActionStatus.DONE, member.user if member else None
        if evidence.file:
            EvidenceFile.objects.create(entry=entry, content=evidence.file)


def require_small(file_size: int) -> None:
    if file_size > LARGEST_FILE:
        raise TooLarge("too_large", _("That file is over 10 MB. Choose a smaller one, or give a link to it."))


def verify(action: Action, member: Member, check: Check | None = None, remark: str = "") -> None:
    with _changing(action, ActionStatus.DONE):
        _judge(action, member, check, Happening.VERIFIED, remark)
        action.status = ActionStatus.VERIFIED


def send_back(action: Action, member: Member, reason: str, check: Check | None = None) -> None:
    with _changing(action, ActionStatus.DONE):
        _judge(action, member, check, Happening.SENT_BACK, _required(reason, _("Say what is still missing.")))
        action.status, action.completed_by = ActionStatus.OPEN, None


def withdraw_check(action: Action, member: Member, reason: str) -> None:
    """It waits to be verified again, unless another installation verified it too. The history keeps the check."""
    with _changing(action, *ActionStatus):
        if check_to_withdraw(action) is None:
            raise Conflict("wrong_status", _("This action has no check that can be withdrawn."))
        if cause := why_not_withdraw(action, member):
            raise Forbidden("not_independent", cause)
        text = _required(reason, _("Say what was wrong with the check."))
        action.history.create(happening=Happening.CHECK_WITHDRAWN, by=str(member), text=text)
        action.status, action.completed_by = standing_after(action.history.all()).status, completer(action)


def drop(action: Action, member: Member, reason: str) -> None:
    with _changing(action, ActionStatus.OPEN, ActionStatus.DONE):
        entry = action.history.create(
            happening=Happening.DROPPED, by=str(member), text=_required(reason, _("Say why it is dropped."))
        )
        handover.release_owner(action, entry)
        action.status = ActionStatus.DROPPED


def may_verify(action: Action, member: Member, people: People | None = None) -> bool:
    return why_not_verify(action, member, people) is None


def why_not_verify(action: Action, member: Member, people: People | None = None) -> str | None:
    """In their own name, that is: a game master may still record someone else's check."""
    if not member.acts_as(MemberRole.MANAGER):
        return _("Only a manager can verify an action or send it back. A game master can record a manager's check.")
    if (people or People(member.organisation_id)).owns(action, member):
        return _("You own this action, so another manager must check it.")
    if action.completed_by_id == member.user_id:
        return _("You marked this action done, so another manager must check it.")
    return None


def check_to_withdraw(action: Action) -> HistoryEntry | None:
    """Not one from before the present owner, who never gave its evidence."""
    check = action.standing_check
    return check if check and (action.status == ActionStatus.VERIFIED or check.at >= action.assigned_at) else None


def why_not_withdraw(action: Action, member: Member) -> str | None:
    check, as_checked = action.standing_check, copy(action)
    if check and check.recorded_by and member.is_game_master:
        return None
    if not member.acts_as(MemberRole.MANAGER):
        return _("A manager made this check, so only a manager can withdraw it.")
    as_checked.completed_by = completer(action)
    return why_not_verify(as_checked, member)


def completer(action: Action) -> User | None:
    """Sending an action back forgets who completed it, but its history has their name."""
    done = action.history.filter(happening=Happening.COMPLETED).last()
    if action.completed_by or done is None:
        return action.completed_by
    return People(action.source.organisation_id).user_called(done.recorded_by or done.by)


def _judge(action: Action, member: Member, check: Check | None, happening: Happening, text: str) -> None:
    if check is None:
        if cause := why_not_verify(action, member):
            raise Forbidden("not_independent", cause)
        action.history.create(happening=happening, by=str(member), text=text)
        return
    if not member.is_game_master:
        raise Forbidden("permission_denied", _("Only a game master can record someone else's check."))
    people = People(member.organisation_id)
    involved = people.owner_names(action) | names_of(action.completed_by)
    if not check.by.strip() or people.names_for(check.by) & involved:
        raise Malformed(
            "not_independent", _("Name who checked it: someone who neither owns this action nor completed it.")
        )
    _require_possible_day_of_check(action, check.on)
    action.history.create(happening=happening, by=check.by, checked_on=check.on, recorded_by=str(member), text=text)


def _require_possible_day_of_check(action: Action, day: date) -> None:
    if day > action.organisation.today():
        raise Malformed("invalid", _("The day of the check cannot be in the future."))
    done = action.history.filter(happening=Happening.COMPLETED).last()
    if done and day < (earliest := _not_after_today(action, done.checked_on or _day(action, done.at))):
        sentence = _("The work was done on %(day)s, so the day of the check cannot be earlier.")
        raise Malformed("invalid", sentence % {"day": date_format(earliest)})


def _require_possible_day_of_work(action: Action, day: date) -> None:
    check = action.standing_check
    earliest = (check.checked_on or _day(action, check.at)) if check else _day(action, action.source.created_at)
    earliest = _not_after_today(action, earliest)
    if not earliest <= day <= action.organisation.today():
        sentence = _("The day on which it was done must be between %(day)s and today.")
        raise Malformed("invalid", sentence % {"day": date_format(earliest)})


def _not_after_today(action: Action, day: date) -> date:
    """The day may come from a laptop whose clock is ahead."""
    return min(day, action.organisation.today())


def _day(action: Action, moment: datetime) -> date:
    return timezone.localdate(moment, ZoneInfo(action.organisation.time_zone))


def _for_the_owner(action: Action, member: Member | None, happening: Happening, **fields: object) -> HistoryEntry:
    if action.needs_owner:
        return action.history.create(happening=happening, by=str(member), **fields)
    recorder = str(member) if member and not People(member.organisation_id).owns(action, member) else ""
    return action.history.create(happening=happening, by=action.owner, recorded_by=recorder, **fields)


def _apply(action: Action, plan: Plan) -> None:
    owner = (" ".join(plan.owner_name.split()), normal_email(plan.owner_email))
    if not any(owner):
        raise Malformed("invalid", _("An action needs an owner: give a name, an email address or both."))
    if plan.due.year not in DUE_YEARS:
        raise Malformed("invalid", _("Check the year of the due date."))
    action.title = _required(" ".join(plan.title.split()), _("Say what will change."))
    action.due, (action.owner_name, action.owner_email) = plan.due, owner


def _in_words(action: Action) -> str:
    return " · ".join(filter(None, [action.title, action.owner_name, action.owner_email, action.due.isoformat()]))


def _required(text: str, otherwise: str) -> str:
    if not text.strip():
        raise Malformed("invalid", otherwise)
    return text.strip()


@contextmanager
def _changing(action: Action, *allowed: ActionStatus) -> Iterator[None]:
    """Locks its programme or its workshop, whose completion rests on all of its actions."""
    with transaction.atomic():
        action.source.lock()
        action.refresh_from_db()
        if action.status not in allowed:
            status = {"status": action.get_status_display()}
            raise Conflict("wrong_status", _("That cannot be done to an action whose status is “%(status)s”.") % status)
        yield
        action.save()
        if action.workshop:
            completion.review(action.workshop)
