"""All that an organisation has, as files that people and other programs can read. It holds no game's log."""

import json
import re
import zipfile
from collections.abc import Iterator
from typing import IO, Any

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.text import slugify

from accounts import audit, logos
from accounts.directory.lookup import Directory
from accounts.models import Deed, Member, Organisation
from decks.models import Deck, Suggestion
from decks.policies.citing import citation
from decks.studio import drafts
from register.models import Periods
from reports.api.actions import ActionSerializer, HistoryEntrySerializer
from reports.models import Action, HistoryEntry
from reports.report import report_of
from sessions.models import Programme, Workshop

FORMAT = 1


def export(owner: Member, file: IO[bytes]) -> None:
    organisation = owner.organisation
    audit.record(organisation, owner, Deed.ORGANISATION_EXPORTED)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _lists(organisation).items():
            _add(archive, f"{name}.json", content)
        if logo := logos.png_of(organisation):
            archive.writestr("logo.png", logo)
        for name, jpeg in _one_by_one(organisation.pictures.values_list("name", "jpeg")):
            _add_as_it_is(archive, f"pictures/{name}", bytes(jpeg))
        for deck in organisation.decks.all():
            _add_deck(archive, deck)
        for workshop in organisation.workshops.all():
            _add_workshop(archive, workshop)
        for programme in organisation.programmes.all():
            _add_programme(archive, programme)


def _lists(organisation: Organisation) -> dict[str, Any]:
    directory = Directory(organisation.pk)
    chosen = _picked(organisation, "slug", "name", "minimum_group", "time_zone", "made_up", "place")
    return {
        "organisation": {"format": FORMAT, "exported_at": timezone.now(), **chosen},
        "members": [
            _picked(member.user, "email", "name") | _picked(member, "role", "joined_at") | {"sites": member.site_names}
            for member in organisation.members.select_related("user").prefetch_related("sites")
        ],
        "sites": list(organisation.sites.values("name", "staff")),
        "directory": [
            directory.described(role) | {"also_called": [alias.name for alias in role.aliases.all()]}
            for role in directory.roles.values()
        ],
        "directory-paste": list(organisation.last_pastes.values("at", "changes")),
        "policies": [
            {"id": policy.uid, "title": policy.title, "is_saved": not policy.is_preview, "left_out": policy.left_out}
            | {"clauses": [citation(clause) for clause in policy.clauses.all()]}
            for policy in organisation.policies.prefetch_related("clauses")
        ],
        "suggestions": list(Suggestion.objects.filter(box__organisation=organisation).values("text", "options")),
        "staff-list": [
            _picked(row, "name", "staff_id", "listed_on") | {"site": row.site.name if row.site else ""}
            for row in organisation.staff_list.select_related("site").order_by("sort_name", "person")
        ],
        "register-periods": _picked(Periods.of(organisation), "due_after", "kept_for"),
        "audit-log": list(organisation.audit_log.values("at", "deed", "by", "subject", "role")),
    }


def _add_deck(archive: zipfile.ZipFile, deck: Deck) -> None:
    folder = _folder("decks", deck)
    _add(archive, f"{folder}/draft.json", drafts.as_json(deck))
    imports = deck.imports.values("file_name", "imported_at", "undone_at", "details", "cards")
    _add(archive, f"{folder}/imports.json", list(imports))
    for number, document in _one_by_one(deck.versions.values_list("number", "document")):
        _add(archive, f"{folder}/version-{number}.json", document)


def _add_workshop(archive: zipfile.ZipFile, workshop: Workshop) -> None:
    folder = _folder("workshops", workshop)
    facts = (
        "id",
        "title",
        "game",
        "mode",
        "status",
        "site",
        "settings",
        "rehearsal",
        "created_at",
        "ended_at",
        "received_from",
    )
    _add(archive, f"{folder}/workshop.json", _picked(workshop, *facts))
    if workshop.keeps_register:
        entries = workshop.register_entries.order_by("sort_name", "person").values("name", "staff_id", "acknowledged")
        _add(archive, f"{folder}/register.json", list(entries))
    if workshop.ended_at:
        _add(archive, f"{folder}/report.json", report_of(workshop))
    _add_actions(archive, folder, workshop.actions.all())


def _add_programme(archive: zipfile.ZipFile, programme: Programme) -> None:
    folder = _folder("programmes", programme)
    facts = _picked(
        programme, "id", "title", "game", "settings", "starts_on", "ends_on", "keeps_register", "previous_id"
    )
    parts = {
        "sites": [site.name for site in programme.sites.all()],
        "cards": [card.content for card in programme.cards.all()],
        "workshops": list(programme.workshops.values_list("pk", flat=True)),
    }
    _add(archive, f"{folder}/programme.json", facts | parts)
    _add_actions(archive, folder, programme.actions.select_related("site"))


def _add_actions(archive: zipfile.ZipFile, folder: str, actions: QuerySet[Action]) -> None:
    _add(archive, f"{folder}/actions.json", [_described(action) for action in actions.prefetch_related("history")])
    for entry in HistoryEntry.objects.filter(action__in=actions, file__isnull=False):
        _add_as_it_is(archive, f"{folder}/{_file_of(entry)}", entry.file_content())


def _described(action: Action) -> dict[str, Any]:
    history = [{**HistoryEntrySerializer(entry).data, "file": _file_of(entry)} for entry in action.history.all()]
    return {**ActionSerializer(action).data, "clause": action.clause, "history": history}


def _file_of(entry: HistoryEntry) -> str | None:
    """The name was its sender's choice, and must not lead out of the folder."""
    safe = re.sub(r"[^\w.-]", "_", entry.file_name[-60:])
    return f"evidence/{entry.pk}-{safe}" if safe else None


def _folder(kind: str, thing: Deck | Workshop | Programme) -> str:
    return f"{kind}/{slugify(thing.title, allow_unicode=True)[:40] or 'untitled'}-{thing.pk}"


def _picked(thing: object, *names: str) -> dict[str, Any]:
    return {name: getattr(thing, name) for name in names}


def _add(archive: zipfile.ZipFile, name: str, content: Any) -> None:
    archive.writestr(name, json.dumps(content, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2))


def _add_as_it_is(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    """Most uploads are compressed already. In a streamed zip, more programs can read level 0 than a stored file."""
    if settings.IS_HOSTED and not connection.in_atomic_block:
        connection.close()  # back to the pool, while a slow download takes this
    archive.writestr(name, content, compresslevel=0)


def _one_by_one(rows: QuerySet[Any, Any]) -> Iterator[Any]:
    """For large rows. An open cursor would last as long as the download, and keep SQLite from emptying its log."""
    for key in list(rows.values_list("pk", flat=True)):
        yield from rows.filter(pk=key)
