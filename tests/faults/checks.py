"""Compares what the clients were told with what was stored and mailed. Each check yields what is wrong."""

from collections import Counter
from dataclasses import dataclass

from tests.faults.clients import ACKNOWLEDGED, Ledger
from tests.faults.importing import Office

MOVE_OF_EVENT = {
    "CardDrawn": "draw",
    "ContactNamed": "name_contact",
    "OptionChosen": "choose",
    "BetPlaced": "bet",
    "ScenarioRevealed": "reveal",
    "ModelAnswerShown": "reveal",
    "VoteCast": "vote",
    "ClueGiven": "judge",
    "QuestionSettled": "judge",
    "VoteCalled": "doubt",
    "DebateStarted": "start_debate",
    "DebateExtended": "extend_debate",
    "DebateEnded": "end_debate",
    "BallotCast": "ballot",
    "CardClosed": "next",
}
WITH_A_SEAT = {"draw", "bet", "vote", "ballot"}
CLOCKS = {  # the event that a deadline causes: those that set it, and the one after which it need not come
    "TimeRanOut": ({"Started", "TimeAdded"}, "FinishReached"),
    "CardTimeRanOut": ({"DebateStarted"}, "DebateEnded"),
}


@dataclass
class Evidence:
    ledger: Ledger
    stored: dict  # from records.py
    views: list[tuple[dict, dict]]  # for each device: the last from its socket, and one asked for afterwards
    mails: list[tuple[str, str]]  # address and Message-ID
    # Before and after the imports that had no answer were done again: what each office was told, and what all hold.
    imports: list[tuple[list[Office], dict]]

    def acknowledged(self, *, private):
        moves = (sent for sent in self.ledger.moves if ACKNOWLEDGED in sent.answers)
        return [sent for sent in moves if (sent.body["move"] == "own_answer") == private]


def answers(evidence):
    """A repeat gets the answer that the first got. A refusal's reason may change as the table moves on."""
    yield from evidence.ledger.unclear
    for sent in evidence.ledger.moves:
        if not sent.answers or (ACKNOWLEDGED in sent.answers and len(sent.answers) > 1):
            yield f"{sent.body} at table {sent.table} was answered {sorted(sent.answers)}"


def open_moves(evidence):
    told = Counter(map(_as_sent, evidence.acknowledged(private=False)))
    logged = Counter(
        _as_logged(table_id, event)
        for table_id, table in evidence.stored["tables"].items()
        for event in table["log"]
        if event["type"] in MOVE_OF_EVENT
        if not (MOVE_OF_EVENT[event["type"]] == "judge" and event["phase"] == "voting")  # the last vote's result
    )
    yield from _differences(told, logged)


def private_answers(evidence):
    told = Counter((sent.card, sent.body["option"]) for sent in evidence.acknowledged(private=True))
    counts = evidence.stored["private"]
    counted = Counter({(card, option): count for card in counts for option, count in enumerate(counts[card], 1)})
    yield from _differences(told, counted)


def own_pace(evidence):
    people, stored = evidence.ledger.people, evidence.stored
    counted = {
        (card, asked, option): count
        for card, lists in stored["tallies"].items()
        for asked, counts in lists.items()
        for option, count in enumerate(counts, 1)
    }
    yield from _differences(Counter(answer for person in people for answer in person.answers), Counter(counted))
    if sorted(person.done for person in people) != stored["runs"]:
        yield f"{len(people)} people joined, and the {len(stored['runs'])} runs are not where those people stopped"
    if (answered := sum(bool(person.answers) for person in people)) != stored["headcount"]:
        yield f"{answered} people answered, and {stored['headcount']} are counted"


def imports(evidence):
    """One that was acknowledged is whole, and there once. One with no answer is that, or absent."""
    for offices, stored in evidence.imports:
        for office in offices:
            if (held := Counter(stored.get(office.slug, {}))) not in office.may_hold():
                yield f"{office} holds {dict(held)}"


def snapshots(evidence):
    for table_id, table in evidence.stored["tables"].items():
        if table["snapshot"] != table["replay"]:
            yield f"table {table_id} differs from its replay"


def views(evidence):
    for shown, final in evidence.views:
        if shown != final:
            yield f"a device shows version {shown['version']}, and not the final view at {final['version']}"


def deadlines(evidence):
    for table_id, table in evidence.stored["tables"].items():
        if table["deadline"]:
            yield f"table {table_id} still waits for {table['deadline']}"
        for fires, (sets, excuses) in CLOCKS.items():
            fired, excused = [0], []  # how often, for each deadline; number 0 is the time before the first
            for kind in (event["type"] for event in table["log"]):
                if kind in sets:
                    fired.append(0)
                elif kind == fires:
                    fired[-1] += 1
                elif kind == excuses:
                    excused.append(len(fired) - 1)
            for number, count in enumerate(fired):
                if count != bool(number) and (count or number not in excused):
                    yield f"table {table_id} got {fires} {count} times for its deadline {number}"


def reminders(evidence):
    """A copy is allowed, if a mailbox can tell that it is one."""
    stored, distinct = set(evidence.stored["actions"]), Counter(address for address, _id in set(evidence.mails))
    yield from (f"the action of {address} is not stored" for address in set(evidence.ledger.actions) - stored)
    for address in stored | distinct.keys():
        if distinct[address] != (address in stored):
            yield f"{address} got {distinct[address]} different mails"


CHECKS = (answers, open_moves, private_answers, own_pace, imports, snapshots, views, deadlines, reminders)


def problems(evidence):
    return {check.__name__: found for check in CHECKS if (found := list(check(evidence)))}


def figures(evidence):
    events = Counter(event["type"] for table in evidence.stored["tables"].values() for event in table["log"])
    return dict(sorted(evidence.ledger.counts.items())) | {
        "open moves acknowledged": len(evidence.acknowledged(private=False)),
        "private answers acknowledged": len(evidence.acknowledged(private=True)),
        "people at their own pace": len(evidence.ledger.people),
        "answers at their own pace": sum(len(person.answers) for person in evidence.ledger.people),
        "imports left with no answer": sum(office.is_in_doubt for office in evidence.imports[0][0]),
        "moves refused": sum(ACKNOWLEDGED not in sent.answers for sent in evidence.ledger.moves),
        "events": events.total(),
        "time limits fired": events["TimeRanOut"],
        "debate clocks fired": events["CardTimeRanOut"],
        "actions stored": len(evidence.stored["actions"]),
        "mails": len(evidence.mails),
        "mails that were copies": len(evidence.mails) - len(set(evidence.mails)),
    }


def _as_sent(sent):
    move = sent.body["move"]
    values = {name: value for name, value in sent.body.items() if name not in {"id", "step", "move", "contact"}}
    return sent.table, sent.body["step"], move, sent.seat if move in WITH_A_SEAT else None, *sorted(values.items())


def _as_logged(table_id, event):
    move, data = MOVE_OF_EVENT[event["type"]], event["data"]
    match move:
        case "choose":
            values = {"option": data["option"]}
        case "vote" | "judge":
            values = {"right": data.get("right", False)}  # a clue follows a wrong answer
        case _:
            values = data.get("wager") or data.get("marks") or {}
    return table_id, event["step"], move, data["seat"] if move in WITH_A_SEAT else None, *sorted(values.items())


def _differences(told, stored):
    for key in told.keys() | stored.keys():
        if told[key] != stored[key]:
            yield f"{key}: acknowledged {told[key]}, stored {stored[key]}"
