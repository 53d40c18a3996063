"""People who answer at their own pace, one after another, and who never give up."""

import asyncio
import uuid
from dataclasses import dataclass, field

from tests.faults.clients import SECONDS_BEFORE_RETRY

HAND = 3  # cards. With few, many people join, and their answers meet in the same counts
TALLIED = {"own_answer": "would", "guess": "guess"}


@dataclass
class Person:
    answers: list[tuple[str, str, int]] = field(default_factory=list)  # acknowledged: the card, the list and the option
    done: int = 0  # cards, as their last view said


def set_up(api, deck):
    body = {"title": "At their own pace", "game": "conduct", "mode": "self_paced", "hand_size": HAND}
    return api.post("workshops/", body | {"decks": [api.post("decks/", deck, 201)["id"]]}, 201)["code"]


class Phone:
    def __init__(self, network, code, random):
        self.network, self.ledger, self.code, self.random = network, network.ledger, code, random
        self.is_playing, self.will_repeat = True, False

    async def play(self):
        while self.is_playing:
            joined = await self._deliver("join/", None, {"code": self.code}, {"Idempotency-Key": uuid.uuid4().hex})
            self.ledger.people.append(person := Person())
            view = await self._deliver("play/", joined["token"], None)
            while self.is_playing and view["moves"]:
                await asyncio.sleep(self.random.uniform(0.1, 0.9))
                view = await self._move(person, joined["token"], view)

    async def _move(self, person, token, view):
        (move,) = view["moves"]
        body = {"id": uuid.uuid4().hex, "step": view["step"], "move": move}
        if move in TALLIED:
            body["option"] = self.random.randint(1, 4)
        after = await self._deliver("play/", token, body)
        if move in TALLIED:
            person.answers.append((view["card"]["text"], TALLIED[move], body["option"]))
        person.done = after["done"]
        return after

    async def _deliver(self, *request):
        """Nothing else moves this person on, so no request may be refused, and a repeat must get the same answer."""
        copies, self.will_repeat = 1 + self.will_repeat, False
        self.ledger.counts["requests repeated on purpose"] += copies - 1
        first, *others = await asyncio.gather(*(self._until_answered(*request) for _copy in range(copies)))
        assert "code" not in first, (request, first)
        self.ledger.unclear += [f"{request} got {first} and {other}" for other in others if other != first]
        return first

    async def _until_answered(self, *request):
        while (answer := await self.network.send(*request)) is None:
            self.ledger.counts["retries at their own pace"] += 1
            await asyncio.sleep(SECONDS_BEFORE_RETRY)
        return answer
