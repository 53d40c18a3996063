"""What a large PDF costs the server, and the process that makes it. Run: python -m benchmarks.cases.pdfs"""

import json
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from django.db import transaction

from benchmarks import figures, machine
from benchmarks.history import TWELVE_PEOPLE, set_up_django

if TYPE_CHECKING:
    from benchmarks.cases.served import Download

CARDS, ACTIONS = 120, 2000
MOST_KEPT = 30


def measure(folder: Path) -> dict[str, "Download"]:
    from benchmarks.cases.served import signed_in
    from benchmarks.made_up.past import Past
    from decks.starter_library import FOLDER
    from decks.studio import publishing
    from reports.actions import lifecycle

    past = Past()
    starters = (json.loads(file.read_text(encoding="utf-8")) for file in sorted(FOLDER.glob("*.json")))
    starter = next(deck for deck in starters if deck["kind"] == "conduct")
    cards = [card | {"key": f"card-{n}"} for n, card in enumerate((starter["cards"] * CARDS)[:CARDS])]
    for card in cards:  # so that no two are laid out as one
        card["text"] += f" ({card['key']})"
    deck = publishing.create_published(past.organisation, starter | {"cards": cards})
    workshop = past.hold_workshop(TWELVE_PEOPLE, days_ago=0)
    with transaction.atomic():
        for number in range(ACTIONS - workshop.actions.count()):
            due = past.organisation.today() + timedelta(days=number % 90)
            plan = lifecycle.Plan(f"Put the complaints number in vehicle {number}", due, f"Fleet officer {number % 40}")
            lifecycle.begin(action := workshop.actions.model(workshop=workshop), past.game_master, plan)
            if number % 2:
                lifecycle.complete(
                    action, past.game_master, lifecycle.Evidence(f"A card is fixed in vehicle {number}.")
                )
    home, form = f"/o/{past.organisation.slug}", {"paper": "a4", "sensitive": "on"}
    with signed_in(past.game_master, folder) as browser:
        printed = browser.download(f"{home}/decks/{deck.pk}/print/", form=form)
    with signed_in(past.game_master, folder) as browser:
        report = browser.download(f"{home}/workshops/{workshop.pk}/report.pdf")
    return {f"Printing {CARDS} cards": printed, f"A report with {ACTIONS:,} actions": report}


def main() -> None:
    print(machine.description())
    with machine.scratch_folder() as folder:
        set_up_django(folder)
        made = measure(folder)
    figures.print_table(
        ["PDF", "Seconds", "Server's CPU seconds", "Server's peak, MB more", "Kept, MB more", "Child's peak, MB"],
        [
            [name, it.seconds, it.server_cpu_seconds, it.server_peak, it.server_kept, it.child_peak]
            for name, it in made.items()
        ],
    )
    figures.print_verdicts(
        [figures.at_most(f"{name}: MB kept", it.server_kept, MOST_KEPT) for name, it in made.items()]
    )


if __name__ == "__main__":
    main()
