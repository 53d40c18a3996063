"""One person's reminders as one mail, with a calendar file for each plan that is new or has ended."""

from email.utils import parseaddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from icalendar import Calendar, Event, vCalAddress

from accounts.models import Member, Organisation
from reports.reminders import followers, wording
from reports.reminders.schedule import Reminder


def compose(organisation: Organisation, reminders: list[Reminder]) -> EmailMessage:
    game_master = _game_master(organisation, reminders)
    asking = [reminder for reminder in reminders if not reminder.asks_for_nothing]
    context = {
        "organisation": organisation,
        "workshops": dict.fromkeys(each.action.source_title for each in reminders if each.action.workshop),
        "programmes": dict.fromkeys(each.action.source_title for each in reminders if each.action.site),
        "policies": dict.fromkeys(each.action.clause["policy"] for each in reminders if each.action.clause),
        "paragraphs": [wording.paragraph(each, wording.link_for(each, organisation)) for each in reminders],
        "has_links": bool(settings.PUBLIC_URL),
        "asks_for_nothing": not asking,
        "is_an_owner": any(not reminder.manager for reminder in asking),
        "game_master": game_master,
        "is_the_game_master": game_master and game_master.user.email == reminders[0].address,
    }
    message = EmailMessage(
        _subject(organisation, reminders),
        render_to_string("reports/mail/reminders.txt", context),
        to=[reminders[0].address],
        reply_to=[game_master.user.email] if game_master else [],
        headers={"Message-ID": _message_id(reminders), "Auto-Submitted": "auto-generated"},
    )
    for number, reminder in enumerate((each for each in reminders if each.has_new_plan or each.former_owner), 1):
        method = "CANCEL" if reminder.former_owner else "PUBLISH"
        file = _calendar(organisation, reminder, method)
        message.attach(f"action-{number}.ics", file, f"text/calendar; method={method}")
    return message


def _subject(organisation: Organisation, reminders: list[Reminder]) -> str:
    several = ngettext(
        "%(count)d action needs you at %(organisation)s",
        "%(count)d actions need you at %(organisation)s",
        len(reminders),
    ) % {"count": len(reminders), "organisation": organisation}
    if any(reminder.asks_for_nothing for reminder in reminders):
        several = _("News of your actions at %(organisation)s") % {"organisation": organisation}
    subject = wording.heading(reminders[0]) if len(reminders) == 1 else several
    return " ".join(subject.split()).replace("=?", "= ?")  # a mail program would decode what follows "=?"


def _message_id(reminders: list[Reminder]) -> str:
    """The same on every try, so that a mailbox can drop the copy from a worker that died just after sending."""
    content = " ".join([reminders[0].address, *sorted(reminder.key for reminder in reminders)])
    domain = _sender().rpartition("@")[2]
    return f"<{salted_hmac('reminder', content).hexdigest()}@{domain}>"


def _sender() -> str:
    return parseaddr(settings.DEFAULT_FROM_EMAIL)[1]


def _game_master(organisation: Organisation, reminders: list[Reminder]) -> Member | None:
    """One who may see all of these actions, since a reply will quote them."""
    creator = reminders[0].action.history.values_list("by", flat=True).first()
    members = followers.members_of(organisation)
    able = [member for member in members if all(member.may_see(each.action.site_name) for each in reminders)]
    return followers.game_master(able, creator or "")


def _calendar(organisation: Organisation, reminder: Reminder, method: str) -> str:
    """As RFC 5546 has it, in 3.2.1 and 3.2.5. It has no link, since calendars are shared."""
    action, event, calendar = reminder.as_known, Event(), Calendar()
    # Only an entry's organiser may replace or cancel it, so this is the sender, who outlasts any member.
    event.add("organizer", vCalAddress(f"mailto:{_sender()}"), {"cn": " ".join(organisation.name.split())})
    if method == "CANCEL":
        event.add("status", "CANCELLED")
    event.add("uid", str(action.pk))
    event.add("sequence", reminder.last_entry)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", action.due)  # a date alone lasts the whole day
    event.add("summary", _("Due: %(title)s") % {"title": action.title})
    event.add("description", action.source_title)
    event.add("transp", "TRANSPARENT")
    calendar.add("prodid", "-//Followthrough//Reminders//EN")
    calendar.add("version", "2.0")
    calendar.add("method", method)
    calendar.add_component(event)
    return str(calendar.to_ical(), "utf-8")
