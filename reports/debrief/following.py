"""What a debrief's open pages follow, and what is worked out once for them all."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from threading import RLock
from typing import Any, TypeVar, cast
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import get_language

from decks.cards.translations import player_reads
from reports.debrief import dot_vote
from reports.debrief.leading import current_step, debrief_of
from reports.models import Conclusion, Debrief, ProposedChange
from sessions.live.following import subjects
from sessions.live.following.lookout import lookout
from sessions.live.following.subjects import Revisions, Row, Subject
from sessions.models import Note, NoteStatus, Workshop, WorkshopCard

Made = TypeVar("Made")

DEBRIEFS_KEPT = 16


def _debriefs(ids: Collection[str]) -> Iterator[Row]:
    """Only what the whole room may see: no dots, and no note that is waiting."""
    counted = ("workshop__results__revision", "workshop__results__is_outdated")  # counts on paper can be corrected
    yield from Debrief.objects.filter(pk__in=ids).values_list("pk", "topic", "page", "vote", "card_numbers", *counted)
    approved = Note.objects.filter(status=NoteStatus.APPROVED)
    listed: list[tuple[QuerySet[Any], tuple[str, ...]]] = [
        (approved, ("text", "card")),
        (WorkshopCard.objects.exclude(written_at=None), ("kept",)),
        (Conclusion.objects.all(), ("text", "card")),
        (ProposedChange.objects.all(), ("title", "note", "conclusion")),
    ]
    for rows, fields in listed:
        yield from rows.filter(workshop__in=ids).order_by("pk").values_list("workshop", "pk", *fields)


def _turnouts(ids: Collection[str]) -> Iterator[Row]:
    for debrief in Debrief.objects.filter(pk__in=ids).only("pk"):
        yield debrief.pk, dot_vote.turnout(debrief)


DEBRIEF = Subject("debrief", _debriefs)
TURNOUT = Subject("turnout", _turnouts, seconds_between_reads=2)


class Shelf:
    """What was made from one debrief at its latest revision."""

    def __init__(self) -> None:
        self.lock = RLock()  # the first phone makes a thing, and the others wait for it
        self.revisions: Revisions = {}
        self.made: dict[object, Any] = {}


@lru_cache(maxsize=DEBRIEFS_KEPT)
def _shelf(workshop_id: UUID) -> Shelf:
    return Shelf()


class Following:
    """A debrief as one request finds it. Read the debrief itself only after making this."""

    def __init__(self, workshop: Workshop, *, is_in_a_crowd: bool = False) -> None:
        self.workshop = workshop
        if workshop.play_ended_at and not (workshop.debrief_is_over or _shelf(workshop.pk).revisions):
            debrief_of(workshop)  # the first page begins it, and would be out of date at once if it did that later
        debrief = lookout.lately(DEBRIEF, workshop.pk) if is_in_a_crowd else DEBRIEF.read(workshop.pk)
        self._of_the_room = subjects.of_workshop(workshop) | debrief
        self.revisions = dict(self._of_the_room)  # of all that this page has used

    def step(self) -> dict[str, Any]:
        """Without the turnout, which changes far more often."""
        return self.shared("step", lambda: current_step(debrief_of(self.workshop)) | {"turnout": None})

    def step_with_turnout(self, most_people: int | None = None) -> dict[str, Any]:
        step = self.step()
        if step["step"].kind != "vote" or not step["debrief"].vote_is_open:
            return step
        count = partial(dot_vote.turnout, step["debrief"])
        if most_people and self.shared("turnout at first", count)["people"] > most_people:
            return step
        turnout = count()
        self.revisions |= TURNOUT.as_loaded([self.workshop.pk, turnout])
        return step | {"turnout": turnout}

    def shared(self, name: str, make: Callable[[], Made]) -> Made:
        """For what is the same for everyone who reads these languages."""
        shelf, key = _shelf(self.workshop.pk), (name, get_language(), player_reads())
        with shelf.lock:
            if shelf.revisions != self._of_the_room:
                shelf.revisions, shelf.made = self._of_the_room, {}
            if key not in shelf.made:
                shelf.made[key] = make()
            return cast(Made, shelf.made[key])
