"""The review of notes. Only `approved` may feed a page that is not a game master's."""

from django.db import transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from accounts import audit
from accounts.credentials import digest
from accounts.models import Deed, Member
from reports.debrief import proposals
from sessions.models import Note, NoteStatus, Workshop, WorkshopCard
from sessions.refusals import Conflict


def every(workshop: Workshop) -> QuerySet[Note]:
    """Many are about one card, which is read once for them all."""
    cards = WorkshopCard.objects.select_related("version").defer("version__document")
    return workshop.notes.prefetch_related(Prefetch("card", cards))


def approved(workshop: Workshop) -> QuerySet[Note]:
    return every(workshop).filter(status=NoteStatus.APPROVED)


def revision(note: Note) -> str:
    return digest(f"{note.status} {note.text}")


@transaction.atomic
def approve(note: Note, seen: str, text: str) -> None:
    """`seen` is the revision that the game master read: they must not undo, unawares, what another has just done."""
    note.refresh_from_db(from_queryset=Note.objects.select_for_update())
    if (note.status, note.text) == (NoteStatus.APPROVED, text):
        return
    if seen != revision(note):
        raise Conflict("note_changed", _("Another game master has just changed this note. Read it again."))
    reword(note, text)
    note.status = NoteStatus.APPROVED
    note.save(update_fields=["status", "text"])


@transaction.atomic
def withhold(note: Note, seen: str = "", text: str = "") -> None:
    """An edit is kept with it, or a name that was taken out would come back."""
    note.refresh_from_db(from_queryset=Note.objects.select_for_update())
    if text and seen == revision(note):  # an older page still withholds it, and leaves the newer words
        reword(note, text)
    note.status = NoteStatus.WITHHELD
    note.save(update_fields=["status", "text"])


def reword(note: Note, text: str) -> None:
    proposals.follow_edit(note, text)
    note.text = text


@transaction.atomic
def erase(note: Note, by: Member) -> None:
    note.refresh_from_db(from_queryset=Note.objects.select_for_update())
    if note.status != NoteStatus.WITHHELD:
        raise Conflict("not_withheld", _("Only a withheld note can be erased."))
    audit.record(by.organisation, by, Deed.NOTE_ERASED, note.workshop.title)
    note.delete()
