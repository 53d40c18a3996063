from sessions.models.anonymous import Evaluation, Note, NoteKind, NoteStatus, PrivateCount, PrivateReceipt
from sessions.models.log import StoredEvent, TypedText
from sessions.models.people import Device, MoveReceipt, Part, Player
from sessions.models.programmes import Programme, ProgrammeCard
from sessions.models.workshops import SNAPSHOT_FORMAT, Status, Table, Workshop, WorkshopCard, WorkshopQuerySet

__all__ = [
    "SNAPSHOT_FORMAT",
    "Device",
    "Evaluation",
    "MoveReceipt",
    "Note",
    "NoteKind",
    "NoteStatus",
    "Part",
    "Player",
    "PrivateCount",
    "PrivateReceipt",
    "Programme",
    "ProgrammeCard",
    "Status",
    "StoredEvent",
    "Table",
    "TypedText",
    "Workshop",
    "WorkshopCard",
    "WorkshopQuerySet",
]
