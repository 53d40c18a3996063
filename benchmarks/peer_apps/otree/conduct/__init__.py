"""A round of Code of Conduct as an oTree live page. The state is one field, so a move reads and writes one row."""

import json
from pathlib import Path

from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, Page, models

WORKLOAD = json.loads(Path("workload.json").read_text())
CARDS, NAMES = WORKLOAD["cards"], WORKLOAD["names"]
NEW_TURN = {"phase": "drawing", "contact": None, "choice": None, "bets": {}, "votes": {}, "asked": []}
START = NEW_TURN | {"version": 0, "card": 0, "drawer": 0, "positions": [0] * len(NAMES), "would": {}}
DRAWER_MOVES = {
    "drawing": "draw",
    "naming": "name_contact",
    "choosing": "choose",
    "answering": "reveal",
    "talking": "next",
}
FACE = ("type", "text", "options", "fields", "tags")


class C(BaseConstants):
    NAME_IN_URL = "conduct"
    PLAYERS_PER_GROUP = len(NAMES)
    NUM_ROUNDS = 1


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    state = models.LongStringField(initial=json.dumps(START))


class Player(BasePlayer):
    pass


def legal_moves(state, seat):
    phase = state["phase"]
    private = ["own_answer"] if phase in ("naming", "choosing", "betting") and seat not in state["asked"] else []
    if seat != state["drawer"]:
        return private + {"betting": ["bet"], "voting": ["vote"]}.get(phase, [])
    if phase == "betting" and len(state["bets"]) == len(NAMES) - 1:
        return [*private, "reveal"]
    return [*private, DRAWER_MOVES[phase]] if phase in DRAWER_MOVES else private


def play(state, seat, data):
    card, positions = CARDS[state["card"]], state["positions"]
    match data:
        case {"move": "own_answer", "option": 1 | 2 | 3 | 4 as option}:
            state["asked"] = [*state["asked"], seat]
            state["would"].setdefault(str(state["card"]), [0] * 4)[option - 1] += 1
            return
        case {"move": "draw"}:
            state["phase"] = "answering" if card["type"] == "wild" else "naming" if card["asks_whom"] else "choosing"
        case {"move": "name_contact", "role": str(role)}:
            state.update(contact=role, phase="choosing")
        case {"move": "reveal"} if card["type"] == "wild":
            state["phase"] = "voting"
        case {"move": "vote", "right": bool(right)}:
            state["votes"][str(seat)] = right
            if len(state["votes"]) == len(NAMES) - 1:
                won = 1 if 2 * sum(state["votes"].values()) >= len(state["votes"]) else -1
                positions[state["drawer"]] = max(0, positions[state["drawer"]] + won * card["fields"])
                state["phase"] = "talking"
        case {"move": "choose", "option": 1 | 2 | 3 | 4 as option}:
            state.update(choice=option, phase="betting")
        case {"move": "bet", "option": 1 | 2 | 3 | 4 as option, "stake": 1 | 2 | 3 | 4 as stake}:
            state["bets"][str(seat)] = {"option": option, "stake": stake}
        case {"move": "reveal"}:
            for other, bet in state["bets"].items():
                is_right = bet["option"] == state["choice"]
                positions[int(other)] = max(0, positions[int(other)] + (bet["stake"] if is_right else -bet["stake"]))
                positions[seat] += is_right
            state["phase"] = "talking"
        case {"move": "next"}:
            state.update(NEW_TURN, card=(state["card"] + 1) % len(CARDS), drawer=(seat + 1) % len(NAMES))
        case _:
            raise ValueError("A field is missing or out of range.")
    state["version"] += 1


def view(state, you):
    card, bets, revealed = CARDS[state["card"]], state["bets"], state["phase"] == "talking"
    face = {name: card[name] for name in FACE if name in card}
    return {
        "version": state["version"],
        "phase": state["phase"],
        "you": you,
        "drawer": state["drawer"],
        "seats": [
            {"name": name, "position": state["positions"][seat], "has_bet": str(seat) in bets}
            for seat, name in enumerate(NAMES)
        ],
        "card": None if state["phase"] == "drawing" else card if revealed or state["phase"] == "voting" else face,
        "contact": state["contact"],
        "choice": state["choice"] if revealed or you == state["drawer"] else None,
        "bets": bets if revealed else {you: bets.get(str(you))},
        "moves": legal_moves(state, you),
    }


class Play(Page):
    @staticmethod
    def live_method(player, data):
        seat, state = player.id_in_group - 1, json.loads(player.group.state)
        if data["move"] == "load":
            return {seat + 1: view(state, seat)}
        if data["move"] not in legal_moves(state, seat):
            return {seat + 1: {"refused": data["move"]}}
        play(state, seat, data)
        player.group.state = json.dumps(state)
        told = [seat] if data["move"] == "own_answer" else range(len(NAMES))
        return {other + 1: view(state, other) for other in told}


page_sequence = [Play]
