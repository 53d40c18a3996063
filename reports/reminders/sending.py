"""Mails what is due. Any number of workers may do so at once, and any of them may die."""

import logging
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from smtplib import SMTPDataError, SMTPRecipientsRefused
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone, translation

from accounts.models import Organisation
from reports.models import Action, Delivery
from reports.reminders import mail, schedule
from reports.reminders.schedule import Reminder

NEWS_IS_NEW_FOR = timedelta(seconds=15)
DAYTIME = range(8, 20)
AWAKE_AFTER_A_CHANGE = timedelta(hours=1)
LEASE = timedelta(minutes=5)  # longer than a mail can take, with every step of SMTP at its timeout
AFTER_A_REFUSAL = timedelta(minutes=30)

logger = logging.getLogger(__name__)


@dataclass
class Outcome:
    sent: int = 0
    failed: int = 0
    server_is_down: bool = False


class _Failure(Enum):
    SERVER = auto()
    ADDRESS = auto()
    CONTENT = auto()


def send_due() -> Outcome:
    return _send_for(schedule.actions_to_tell_of())


def send_news() -> Outcome:
    """Cheap enough for every few seconds: it looks only at organisations in which an action has just changed."""
    return _send_for(schedule.actions_to_tell_of().filter(history__at__gte=timezone.now() - NEWS_IS_NEW_FOR))


def _send_for(actions: QuerySet[Action]) -> Outcome:
    outcome = Outcome()
    if not settings.SENDS_MAIL:
        return outcome
    concerned = actions.values_list(Coalesce("workshop__organisation", "programme__organisation"))
    for organisation in Organisation.objects.filter(made_up=False, pk__in=concerned):
        try:
            _send_in(organisation, outcome)
        except Exception:
            logger.exception("The reminders of organisation %s failed, and will be tried again", organisation.pk)
            outcome.failed += 1
    return outcome


def _send_in(organisation: Organisation, outcome: Outcome) -> None:
    own = schedule.actions_to_tell_of().of(organisation)
    by_address = _by_address(organisation, own)
    for address, reminders in by_address.items():
        if _is_a_good_time(organisation, reminders):
            try:
                _deliver(organisation, address, own.filter(pk__in=[each.action.pk for each in reminders]), outcome)
            except Exception:
                logger.exception("One person's reminders failed, and will be tried again when their lease ends")
                outcome.failed += 1
    if left_over := [each.pk for each in organisation.deliveries.all() if each.address not in by_address]:
        organisation.deliveries.filter(pk__in=left_over, held_until__lte=timezone.now()).delete()


def _by_address(organisation: Organisation, actions: QuerySet[Action]) -> dict[str, list[Reminder]]:
    found = defaultdict(list)
    members = schedule.managers_of(organisation), schedule.game_masters_of(organisation)
    for reminder in schedule.due(actions, organisation.today(), *members):
        if reminder.address:
            found[reminder.address].append(reminder)
    return found


def _is_a_good_time(organisation: Organisation, reminders: list[Reminder]) -> bool:
    """At night, only word of what someone has just done goes out: their workshop may be in another time zone."""
    now = timezone.localtime(timezone=ZoneInfo(organisation.time_zone))
    is_fresh = any(each.caused_at and now - each.caused_at < AWAKE_AFTER_A_CHANGE for each in reminders)
    return is_fresh or now.hour in DAYTIME


def _deliver(organisation: Organisation, address: str, actions: QuerySet[Action], outcome: Outcome) -> None:
    lease = _lease(organisation, address)
    if lease is None:
        return
    # Read again under the lease: another worker may have sent them since.
    reminders = _by_address(organisation, actions).get(address, [])
    failure = _mail(organisation, reminders, outcome) if reminders else None
    if failure == _Failure.CONTENT and len(reminders) > 1:  # one of them may be the cause, and must not stop the rest
        failures = [_mail(organisation, [reminder], outcome) for reminder in reminders]
        failure = next(filter(None, failures), None)
    if failure:
        wait = timedelta() if failure == _Failure.SERVER else AFTER_A_REFUSAL
        lease.update(failed=True, held_until=timezone.now() + wait)
        outcome.failed += 1
    else:
        lease.delete()


def _mail(organisation: Organisation, reminders: list[Reminder], outcome: Outcome) -> _Failure | None:
    try:
        with translation.override(organisation.language):
            failure = _try(mail.compose(organisation, reminders), outcome)
    except Exception:
        logger.exception("A reminder could not be written, and will be tried again")
        return _Failure.CONTENT
    if not failure:
        schedule.record(reminders)
        outcome.sent += 1
    return failure


def _lease(organisation: Organisation, address: str) -> QuerySet[Delivery] | None:
    """The row, for as long as no other worker has taken it over. None if one holds it now."""
    now = timezone.now()
    row = organisation.deliveries.filter(address=address)
    _row, is_new = organisation.deliveries.get_or_create(address=address, defaults={"held_until": now + LEASE})
    if is_new or row.filter(held_until__lte=now).update(held_until=now + LEASE):
        return row.filter(held_until=now + LEASE)
    return None


def _try(message: EmailMessage, outcome: Outcome) -> _Failure | None:
    """Errors are logged by kind, since their words quote addresses."""
    if outcome.server_is_down:  # one timeout is enough for a round
        return _Failure.SERVER
    connection = get_connection()
    try:
        outcome.server_is_down = True
        connection.open()
        outcome.server_is_down = False
        connection.send_messages([message])
    except (OSError, ValueError) as error:
        logger.warning("A reminder could not be mailed, and will be tried again: %s", type(error).__name__)
        if isinstance(error, SMTPRecipientsRefused):
            return _Failure.ADDRESS
        is_refused = isinstance(error, SMTPDataError | ValueError) and not outcome.server_is_down
        return _Failure.CONTENT if is_refused else _Failure.SERVER
    finally:
        with suppress(OSError):  # the mail has gone, however the server says goodbye
            connection.close()
    return None
