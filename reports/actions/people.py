"""An action's owner may be given as a name, an address or a role, and is the same person under each."""

from collections import Counter
from functools import cached_property

from accounts.directory.lookup import Directory, same_name
from accounts.models import Holder, Member, User
from reports.actions.owners import addresses_in
from reports.models import Action


def names_of(user: User | None) -> set[str]:
    """The former ones too, or a new name would let someone verify their own work."""
    return _names_in(user.name, user.email, *user.former_names) if user else set()


def _names_in(*texts: str) -> set[str]:
    """Each text, and each address inside one, as in “0700 123, mina@example.org”."""
    return {same_name(name) for text in texts for name in (text, *addresses_in(text)) if name}


class People:
    """An organisation's members and directory, read once for any number of actions."""

    def __init__(self, organisation_id: int) -> None:
        self.organisation_id = organisation_id

    def owns(self, action: Action, member: Member) -> bool:
        return bool(self.owner_names(action) & names_of(member.user))

    def owner_names(self, action: Action) -> set[str]:
        held = [text for holder in self._holders(action) for text in (holder.name, holder.reach)]
        return self.names_for(action.owner_name, action.owner_email, *held)

    def names_for(self, *given: str) -> set[str]:
        """All that the directory and the members' accounts call the same people."""
        names = _names_in(*given)
        unread = list(names)
        while unread:
            more = self._also_called.get(unread.pop(), set()) - names
            names |= more
            unread += more
        return names

    def addressee(self, action: Action) -> str:
        """The name of the one person to write to: that of a role's holder, if it has only one."""
        holders = self._holders(action)
        return (str(holders[0]) if len(holders) == 1 else "") or action.owner_name

    def is_addressed_to(self, action: Action, member: Member) -> bool:
        """Narrower than `owns`: neither a namesake's action, nor one that another holder of their role has taken."""
        given = same_name(action.owner_email or action.owner_name)
        if named := [user for user in self._users if given in _names_in(user.name, user.email)]:
            return named == [member.user]
        return bool(self.names_for(action.owner_email or self.addressee(action)) & names_of(member.user))

    def is_listed(self, name: str) -> bool:
        """As a role, a role's holder or a member."""
        holders = {same_name(holder.name) for role in self._directory.roles.values() for holder in role.holders.all()}
        return bool(same_name(name) in holders or self._directory.role_called(name) or self.user_called(name))

    def user_called(self, name: str) -> User | None:
        return next((user for user in self._users if same_name(name) in names_of(user)), None)

    def _holders(self, action: Action) -> list[Holder]:
        role, site = self._directory.role_called(action.owner_name), action.site_name
        return [holder for holder in role.holders.all() if not site or holder.site in {"", site}] if role else []

    @cached_property
    def _also_called(self) -> dict[str, set[str]]:
        accounts = [names_of(user) for user in self._users]
        listed = {
            (same_name(holder.name), same_name(address))
            for role in self._directory.roles.values()
            for holder in role.holders.all()
            for address in addresses_in(f"{holder.name} {holder.reach}")
            if holder.name
        }
        # An office's mailbox does not make one person of all who use it.
        uses, personal = Counter(address for _name, address in listed), set[str]().union(*accounts)
        holders = [{name, address} for name, address in listed if uses[address] == 1 or address in personal]
        also_called: dict[str, set[str]] = {}
        for names in accounts + holders:
            for name in names:
                also_called.setdefault(name, set()).update(names)
        return also_called

    @cached_property
    def _directory(self) -> Directory:
        return Directory(self.organisation_id)

    @cached_property
    def _users(self) -> list[User]:
        return list(User.objects.filter(memberships__organisation=self.organisation_id))
