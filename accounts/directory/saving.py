"""Stores a paste's changes, and takes them back. Call both inside `Organisation.changing_directory`."""

from cattrs import structure, unstructure

from accounts.directory import site_records
from accounts.directory.changes import FIELDS, HolderChange, RoleChange, details_of
from accounts.directory.lookup import same_name
from accounts.models import Holder, LastPaste, Member, Organisation, Role
from accounts.write_lock import bulk, transactions


def save(organisation: Organisation, changes: list[RoleChange], by: Member | None = None) -> None:
    """A paste that changes nothing leaves the one before it to be undone."""
    if not changes:
        return
    roles = [Role(organisation=organisation, name=role.name) for role in changes if role.is_new]
    for change, role in zip([role for role in changes if role.is_new], Role.objects.bulk_create(roles), strict=True):
        change.id = str(role.pk)
    holders = [
        (change, Holder(pk=change.id, role_id=role.id, **change.after)) for role in changes for change in role.holders
    ]
    site_records.named(organisation, [holder.site for _change, holder in holders if holder.site], by)
    bulk.update([holder for change, holder in holders if change.before], FIELDS)
    Holder.objects.bulk_create([holder for change, holder in holders if not change.before])
    for holder_change, holder in holders:
        holder_change.id = holder.pk
    organisation.last_pastes.all().delete()
    organisation.last_pastes.create(by=by, changes=unstructure(changes, list[RoleChange]))


def changes_of(paste: LastPaste) -> list[RoleChange]:
    return structure(paste.changes, list[RoleChange])


def last_paste_for(member: Member) -> LastPaste | None:
    """A limited member has only their own, and only while all that it touched is at their sites."""
    paste = member.organisation.last_pastes.first()
    if paste is None or member.site_names is None:
        return paste
    holders = _holders_in(paste)
    touched = {details["site"] for each in holders for details in (each.before, each.after) if details}
    touched |= set(Holder.objects.filter(pk__in=[each.id for each in holders]).values_list("site", flat=True))
    return paste if paste.by_id == member.pk and all(map(member.may_see, touched)) else None


def undo(paste: LastPaste, by: Member | None = None) -> list[str]:
    """What someone has changed since stays as it is. Returns the names of the roles where that was so."""
    roles = {str(role.pk): role for role in paste.organisation.roles.prefetch_related("holders", "aliases")}
    kept, removed_roles, removed, restored = [], [], [], []
    for change in changes_of(paste):
        if (role := roles.get(change.id)) is None:
            continue
        holders = {holder.pk: holder for holder in role.holders.all()}
        is_edited = False
        for each in change.holders:
            if holder := holders.pop(each.id or 0, None):
                if each.before:
                    is_edited |= not _restore(holder, each)
                    restored.append(holder)
                elif details_of(holder) == each.after:
                    removed.append(holder.pk)
                else:
                    is_edited = True
        if is_edited or (change.is_new and (holders or _is_named_anew(role, change))):
            kept.append(role.name)
        elif change.is_new:
            removed_roles.append(role.pk)
    site_records.named(paste.organisation, [holder.site for holder in restored if holder.site], by)
    bulk.update(restored, FIELDS)
    Holder.objects.filter(pk__in=removed).delete()
    Role.objects.filter(pk__in=removed_roles).delete()
    added = [each.after["site"] for each in _holders_in(paste) if each.adds_site]
    paste.delete()
    for site in transactions.in_turns(paste.organisation.sites.filter(name__in=set(added), staff=None)):
        if not site_records.uses_of(site):
            site_records.delete(site, by)
    return kept


def _holders_in(paste: LastPaste) -> list[HolderChange]:
    return [holder for role in changes_of(paste) for holder in role.holders]


def _restore(holder: Holder, change: HolderChange) -> bool:
    """False if a field that the paste replaced has been changed again."""
    replaced = {name: before for name, before in (change.before or {}).items() if before != change.after[name]}
    untouched = [name for name in replaced if getattr(holder, name) == change.after[name]]
    for name in untouched:
        setattr(holder, name, replaced[name])
    return len(untouched) == len(replaced)


def _is_named_anew(role: Role, change: RoleChange) -> bool:
    return same_name(role.name) != same_name(change.name) or bool(role.aliases.all())
