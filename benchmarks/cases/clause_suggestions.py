"""How often the studio suggests the right clause: python -m benchmarks.cases.clause_suggestions

The policy is made up, and the cards are the starter deck's. The labels are model-labelled, and were written before the
first run. Do not tune the suggestion on them.
"""

import json
import os
from pathlib import Path

import django

POLICY = Path(__file__).parents[2] / "tests/decks/samples/policy.txt"
CARDS_BY_CLAUSE = {
    "1.1": "jar-of-honey",
    "1.2": "overtime-at-customs",
    "1.3": "cousin-in-the-bids",
    "1.4": "lost-receipt lunch-was-provided six-missing-signatures",
    "1.5": "the-directors-errand",
    "2.1": "overheard-at-the-tea-stall partner-says-it-is-closed",
    "2.2": "nobody-came homework-messages",
    "2.3": "the-accent-joke he-only-wants-a-move you-shouted",
    "3.1": "do-not-write-it-down",
    "3.2": "complaint-about-you",
    "3.3": "will-the-water-stop seed-five-weeks-late",
    "4.1": "partner-wants-the-list wrong-address official-wants-names translate-by-morning",
    "4.2": "photo-second-thoughts use-my-real-name",
    "4.3": "rumour-on-saturday",
    "5.1": "late-on-the-road third-flood-warning it-is-my-home-district",
    "5.2": "lift-for-a-soldier",
    "6.1": "matching-quotes",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    from decks.models import Clause
    from decks.policies.citing import likeliest_among, words_of
    from decks.policies.reading.files import read_policy
    from decks.starter_library import FOLDER

    clauses = [Clause(**vars(each)) for each in read_policy("", POLICY.read_bytes()).clauses]
    cards = {card["key"]: card for card in json.loads((FOLDER / "conduct.json").read_bytes())["cards"]}
    cases = [(cards[key], number) for number, keys in CARDS_BY_CLAUSE.items() for key in keys.split()]
    for name, words in {"The situation alone": lambda card: card["text"], "The whole card": words_of}.items():
        found = [(right, [each.number for each in likeliest_among(clauses, words(card))]) for card, right in cases]
        first = sum(numbers[:1] == [right] for right, numbers in found)
        among = sum(right in numbers for right, numbers in found)
        print(f"{name}: first for {first} of {len(cases)}, and among the three for {among}")


if __name__ == "__main__":
    main()
