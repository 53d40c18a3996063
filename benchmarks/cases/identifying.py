"""Misses, false alarms and speed of the warnings of what may identify someone.

Run: python -m benchmarks.cases.identifying
"""

import json
import os
import re
import time
from collections import Counter
from itertools import cycle, islice, product
from pathlib import Path
from typing import Any

import django

ROOT = Path(__file__).parents[2]
PLANTED = re.compile(r"«(\w+):(.*?)»")
GIVEN = (
    "Wanjiru Chipo Emeka Hope Aïssatou Benoît Ximena Joaquín سلوى مهند Amina Jonas Wei Olena Tomás Grace Will Mark "
    "Pierre Luz Fatou Moussa Priya Ravi Ana Omar Leila Samuel Ruth Daniel Esther Joseph Mercy Ibrahim Mariam Carlos "
    "Sofia Lars Ingrid Abebe Tigist Yonas Farid Zahra أمل كريم نور سعيد هدى ياسر"
)
FAMILY = (
    "Kamau Okafor Banda Traoré Quispe البيطار Yusuf Okello Núñez Young Banks Cook Price Petit Blanc Flores Campos "
    "Diallo Haddad Khan Singh Silva Mensah Phiri Moyo Tesfaye Jensen Kovalenko Chen Rahman Gomez Martin Dubois Osei "
    "Juma Hassan الحداد المصري الخطيب منصور"
)
STAFF = [f"{given} {family}" for given, family in product(GIVEN.split(), FAMILY.split())]
CARDS = 2000


def starter_cards(pattern: str) -> list[dict[str, Any]]:
    files = sorted((ROOT / "decks" / "starter").glob(pattern))
    return [card for file in files for card in json.loads(file.read_bytes())["cards"]]


def print_misses() -> None:
    from decks.studio.identifying.clues import clues_in
    from decks.studio.identifying.names import Names

    names, planted, found = Names(STAFF), Counter[str](), Counter[str]()
    for line in (ROOT / "benchmarks" / "made_up" / "planted.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#") and (mark := PLANTED.search(line)):
            start, end = mark.start(), mark.start() + len(mark[2])
            clues = clues_in(PLANTED.sub(r"\2", line), names)
            planted[mark[1]] += 1
            if any(clue.start < end and start < clue.start + len(clue.words) for clue in clues):
                found[mark[1]] += 1
            else:
                print(f"Missed: {mark[2]}")
    for kind, count in planted.items():
        print(f"{kind:8} {found[kind]} of {count} warned of")
    print(f"all      {found.total()} of {planted.total()}")


def print_alarms() -> None:
    """The starter decks are also the checks' dictionary, so each group is checked with the other groups' words only."""
    from decks.studio.identifying.in_cards import Checker, should_be_sensitive
    from decks.studio.identifying.names import Names
    from decks.studio.identifying.words import common_words_in

    groups = {name: starter_cards(f"{name}*") for name in ("conduct", "dilemmas", "quiz")}
    for name, cards in groups.items():
        staff = Names(STAFF)
        staff.common_words = common_words_in(str(groups[other]) for other in groups if other != name)
        alone, with_staff = (sum(bool(Checker(names).sightings(card)) for card in cards) for names in (Names(), staff))
        sensitive = sum(map(should_be_sensitive, cards))
        print(f"{name:9}{len(cards)} cards: {alone} warned of, {with_staff} with the staff list, {sensitive} sensitive")


def print_speed() -> None:
    from decks.studio.identifying.in_cards import Checker
    from decks.studio.identifying.names import Names

    cards = list(islice(cycle(starter_cards("conduct.json")), CARDS))
    for label, left_out in (("one language", {"translations"}), ("four languages", set())):
        deck = [{name: value for name, value in card.items() if name not in left_out} for card in cards]
        start, names = time.process_time(), Names(STAFF)
        for card in deck:
            Checker(names).sightings(card)  # one for each card, since it would remember the repeated texts
        print(f"{CARDS} cards in {label}, {len(STAFF)} names: {time.process_time() - start:.2f} s of processor time")


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    print_misses()
    print_alarms()
    print_speed()
