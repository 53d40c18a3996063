"""Reminders for owners whom no mail reaches, which a member passes on by hand."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Member, Organisation
from reports.actions.people import People
from reports.models import Action, Happening
from reports.reminders import schedule, wording
from reports.reminders.schedule import Reminder

MOST_IN_A_MESSAGE = 10  # the rest are listed once it is sent


@dataclass(frozen=True)
class Chase:
    sender: Member
    reminders: list[Reminder]

    @property
    def first_action(self) -> Action:
        return self.reminders[0].as_known

    @property
    def name(self) -> str:
        return next(filter(None, (reminder.as_known.owner_name for reminder in self.reminders)), "")

    @property
    def address(self) -> str:
        return next(filter(None, (reminder.address for reminder in self.reminders)), "")

    @property
    def mail_has_failed(self) -> bool:
        return mails_owners(self.sender.organisation) and bool(self.address)

    @property
    def text(self) -> str:
        organisation, name = self.sender.organisation, self.name
        # With an owner's link, a manager could mark an action done and then verify it.
        links = [
            wording.link_for(each, organisation) if self.sender.is_game_master else None for each in self.reminders
        ]
        greeting = _("Hello %(name)s,") % {"name": name} if name else _("Hello,")
        opening = _("I am following up what we agreed at %(organisation)s.") % {"organisation": organisation}
        closing = (
            _("Open the link to say how it is going, or to mark it done.")
            if any(links)
            else _("How is it going? Once it is done, please send me a few words, a link or a photo that shows it.")
        )
        paragraphs = [f"{greeting}\n{opening}", *map(wording.paragraph, self.reminders, links)]
        is_only_news = all(reminder.asks_for_nothing for reminder in self.reminders)
        return "\n\n".join(paragraphs if is_only_news else [*paragraphs, closing])


def mails_owners(organisation: Organisation) -> bool:
    return settings.SENDS_MAIL and not organisation.made_up


def whom_to_chase(member: Member) -> list[Chase]:
    """The owner with the earliest due date comes first."""
    by_owner, reminders = defaultdict(list), _due_by_hand(member.organisation, member)
    for reminder, owner in zip(reminders, _owners(member.organisation, reminders), strict=True):
        by_owner[owner].append(reminder)
    return [Chase(member, reminders[:MOST_IN_A_MESSAGE]) for reminders in by_owner.values()]


def _owners(organisation: Organisation, reminders: list[Reminder]) -> list[str]:
    """One key for each person, under any of their names. Namesakes with two addresses stay two people."""
    people = People(organisation.pk)
    known = [(people.names_for(people.addressee(each.as_known)), each.address) for each in reminders]
    addresses = defaultdict(set)
    for names, address in known:
        for name in names | people.names_for(address) if address else ():
            addresses[name].add(address)

    def key(names: set[str], address: str) -> str:
        found = {address} if address else {each for name in names for each in addresses[name]}
        return found.pop() if len(found) == 1 else f"called {min(names, default='')}"

    return [key(names, address) for names, address in known]


@transaction.atomic
def mark_sent(organisation: Organisation, keys: Collection[str], by: Member | None = None) -> bool:
    """An action that changed after its text was shown stays listed. Returns whether all were recorded."""
    organisation.lock()  # two presses at once make one entry
    reminders = [reminder for reminder in _due_by_hand(organisation, by) if reminder.key in keys]
    schedule.record(reminders)
    for reminder in reminders:
        text = _("To %(owner)s: “%(heading)s”") % {
            "owner": reminder.as_known.owner,
            "heading": wording.heading(reminder),
        }
        reminder.action.history.create(happening=Happening.REMINDED, by=str(by or ""), text=text)
    return 0 < len(reminders) == len(keys)


def _due_by_hand(organisation: Organisation, sender: Member | None) -> list[Reminder]:
    actions = schedule.actions_to_tell_of().of(organisation)
    reminders = list(schedule.due(actions.open_to(sender) if sender else actions, organisation.today(), managers=[]))
    if not mails_owners(organisation):
        return reminders
    unreached = {"", *organisation.deliveries.filter(failed=True).values_list("address", flat=True)}
    return [reminder for reminder in reminders if reminder.address in unreached]
