"""What a player would really do. It is no event, changes no version, and is stored apart from who gave it."""

import json
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.utils.translation import gettext as _

from accounts.credentials import digest
from games.table.moves import require_within
from games.table.state import TableState
from games.table.views import OWN_ANSWER
from sessions.models import Player, PrivateCount, PrivateReceipt, Table, WorkshopCard
from sessions.play import move_bodies, move_rows
from sessions.refusals import Conflict


def is_repeat(players: list[Player], move_id: str) -> bool:
    player_ids = [player.pk for player in players]
    return bool(move_rows.values(PrivateReceipt, "id", player=player_ids, move_digest=digest(move_id)))


def answer(
    table: Table, state: TableState, player: Player, seat: int, envelope: Mapping[str, str], body: Mapping[str, Any]
) -> None:
    """Call it with the table locked."""
    move_digest = digest(envelope["id"])  # a device may have put a time in its ID
    game = table.workshop.rules
    game.check_allowed(state, seat, OWN_ANSWER)
    question = game.private_question(state)
    # Any step of this card will do: the drawer may choose while the player is still thinking.
    if question is None or envelope["step"] not in map(str, question.steps):
        raise Conflict("stale_step")
    given = move_bodies.read(move_bodies.OwnAnswerSerializer, body)
    # Other tables count on this card too.
    [(card_id,)] = move_rows.values(
        WorkshopCard, "id", for_update=True, workshop=table.workshop_id, number=question.card
    )
    receipt = {
        "id": uuid4(),
        "player": player.pk,
        "card": card_id,
        "move_digest": move_digest,
        "skipped": given["skip"],
    }
    if not move_rows.insert_once(PrivateReceipt, **receipt):
        raise Conflict("already_answered", _("You have been asked about this card before. The first answer counts."))
    if not given["skip"]:
        require_within("option", given["option"], question.options)
        _count(card_id, given["option"], question.options)


def _count(card_id: int, option: int, options: range) -> None:
    stored = move_rows.values(PrivateCount, "by_option", card=card_id)
    by_option = json.loads(stored[0][0]) if stored else [0] * len(options)
    by_option[option - 1] += 1
    if stored:
        move_rows.update(PrivateCount(card_id=card_id, by_option=by_option), ["by_option"])
    else:
        move_rows.insert(PrivateCount, card=card_id, by_option=by_option)
