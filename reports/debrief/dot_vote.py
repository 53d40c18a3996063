"""Three dots each for what matters most. Like a private answer, a vote is stored apart from who cast it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from reports.debrief import notes
from reports.figures import privacy
from reports.models import Conclusion, Debrief, Vote, VoteReceipt
from sessions.models import Note, Player, Workshop
from sessions.refusals import Conflict, Malformed

DOTS = 3
FEWEST_ITEMS = 2  # with fewer there is nothing to choose between

Item = Conclusion | Note


@dataclass(frozen=True)
class Result:
    ranking: list[tuple[Item, int | None]]  # those that got a dot, with how many if enough people voted
    voters: int | None


def items_of(workshop: Workshop) -> list[Item]:
    conclusions = workshop.conclusions.select_related("card__version").defer("card__version__document")
    return [*conclusions, *notes.approved(workshop)]


def ballot(debrief: Debrief) -> list[Item]:
    """Nothing joins it once the vote is open, but a note that is withheld leaves it."""
    return [item for item in items_of(debrief.workshop) if str(item.pk) in debrief.dots]


def can_open(debrief: Debrief) -> bool:
    """Dots are placed on the phones at the tables."""
    workshop = debrief.workshop
    return workshop.has_tables and debrief.vote == Vote.NOT_OPENED and len(items_of(workshop)) >= FEWEST_ITEMS


@transaction.atomic
def open_vote(debrief: Debrief) -> None:
    _lock(debrief)
    if not debrief.workshop.has_tables:
        raise Conflict("illegal_move")
    if debrief.vote_is_closed:
        raise Conflict("vote_closed", _("The vote is closed, and cannot be opened again."))
    if debrief.vote_is_open:
        return
    debrief.vote, debrief.dots = Vote.OPEN, {str(item.pk): 0 for item in items_of(debrief.workshop)}
    if not debrief.dots:
        raise Conflict("nothing_to_vote_on", _("There is nothing to vote on. Approve a note or write a conclusion."))
    debrief.save(update_fields=["vote", "dots"])


def close_vote(debrief: Debrief) -> None:
    Debrief.objects.filter(pk=debrief.pk, vote=Vote.OPEN).update(vote=Vote.CLOSED)


@transaction.atomic
def cast(debrief: Debrief, player: Player, dots: Sequence[str]) -> None:
    """Each dot is an item's ID, and none is a pass. A player's first vote is the one that counts."""
    _lock(debrief)
    if debrief.receipts.filter(player=player).exists():
        return
    if not player.has_a_vote:
        raise Conflict("no_vote", _("You joined after play, so you have no vote. The game master can give you one."))
    if not debrief.vote_is_open:
        raise Conflict("vote_not_open", _("The vote is not open, so your dots were not counted."))
    if len(dots) > DOTS:
        raise Malformed("invalid", _("You have three dots."))
    if not _are_on_the_ballot(debrief, set(dots)):
        raise Conflict("ballot_changed", _("One of your choices has left the list. Check your dots and send again."))
    debrief.receipts.create(player=player, passed=not dots)
    for dot in dots:
        debrief.dots[dot] += 1
    debrief.save(update_fields=["dots"])


def next_voter(players: Sequence[Player]) -> Player | None:
    return next(iter(yet_to_vote(players)), None)


def yet_to_vote(players: Sequence[Player]) -> list[Player]:
    done = set(VoteReceipt.objects.filter(player__in=players).values_list("player", flat=True))
    return [player for player in players if player.has_a_vote and player.pk not in done]


def turnout(debrief: Debrief) -> dict[str, int]:
    people = Player.objects.filter(table__workshop=debrief.pk, removed=False, has_a_vote=True, device__is_bot=False)
    return {"done": debrief.receipts.filter(player__in=people).count(), "people": people.count()}


def result(debrief: Debrief) -> Result | None:
    if not debrief.vote_is_closed:
        return None
    voters = debrief.voters_elsewhere or debrief.receipts.filter(passed=False).count()
    counted = [(item, dots) for item in ballot(debrief) if (dots := debrief.dots[str(item.pk)])]
    counted.sort(key=lambda pair: -pair[1])
    ranking = [(item, privacy.if_enough(debrief.workshop, voters, dots)) for item, dots in counted]
    return Result(ranking, privacy.if_enough(debrief.workshop, voters, voters))


def most_voted_first(workshop: Workshop, result: Result | None) -> list[tuple[Item, int | None]]:
    """Every item, those with no dots too."""
    dots = dict(result.ranking) if result else {}
    return [*dots.items(), *((item, None) for item in items_of(workshop) if item not in dots)]


def _are_on_the_ballot(debrief: Debrief, ids: set[str]) -> bool:
    """Without reading the rest of it."""
    if not ids <= debrief.dots.keys():
        return False
    found = notes.approved(debrief.workshop).filter(pk__in=ids).count()
    return found == len(ids) or found + debrief.workshop.conclusions.filter(pk__in=ids).count() == len(ids)


def _lock(debrief: Debrief) -> None:
    debrief.refresh_from_db(from_queryset=Debrief.objects.select_for_update().select_related("workshop"))
