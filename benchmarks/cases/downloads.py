"""Exporting and backing up an organisation with much evidence. Run: python -m benchmarks.cases.downloads

With 200 files, it needs 2 GB of disk.
"""

import argparse
import random
from pathlib import Path
from typing import TYPE_CHECKING

from django.urls import reverse

from benchmarks import figures, machine
from benchmarks.history import TWELVE_PEOPLE, set_up_django

if TYPE_CHECKING:
    from benchmarks.cases.served import Download

FILE_BYTES = 10_000_000
FILES_IN_RESULTS = 9  # as many as one results file may hold
MOST_MEGABYTES = 100
MOST_SECONDS_TO_START = 1


def measure(folder: Path, files: int) -> dict[str, "Download"]:
    from benchmarks.cases.served import signed_in
    from benchmarks.made_up.past import Past
    from reports.actions import lifecycle

    past = Past()
    owner, slug = past.game_master, past.organisation.slug
    workshop = past.hold_workshop(TWELVE_PEOPLE, days_ago=0)
    scan = lifecycle.Evidence(file=random.Random(0).randbytes(FILE_BYTES), file_name="scan.jpg")

    def add_evidence() -> str:
        action = lifecycle.create(workshop, owner, lifecycle.Plan("Made-up change", past.organisation.today(), "Fleet"))
        lifecycle.complete(action, owner, scan)
        return reverse("action-file", args=[slug, action.pk, action.history.get(file__isnull=False).pk])

    made, evidence = {}, [add_evidence() for _ in range(FILES_IN_RESULTS)]
    with signed_in(owner, folder) as browser:
        made[f"Evidence, {FILES_IN_RESULTS} files in turn"] = browser.download(*evidence)
    with signed_in(owner, folder) as browser:
        results = browser.download(reverse("send-results", args=[slug]), form={"evidence": "on", "place": "Made up"})
        made[f"Results, {FILES_IN_RESULTS} files"] = results
    with signed_in(owner, folder) as browser:
        made[f"Backup, {FILES_IN_RESULTS} files"] = browser.download(reverse("laptop-backup", args=[slug]), form={})
    for _ in range(files - FILES_IN_RESULTS):
        add_evidence()
    with signed_in(owner, folder) as browser:
        made[f"Export, {files} files"] = browser.download(reverse("export-organisation", args=[slug]), form={})
    return made


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=200)
    files = parser.parse_args().files
    print(machine.description(), "Each file has 10 MB that cannot be compressed.")
    with machine.scratch_folder() as folder:
        set_up_django(folder)
        made = measure(folder, files)
    figures.print_table(
        ["Download", "MB", "Seconds to the first byte", "Seconds", "CPU seconds", "Peak, MB more", "Kept, MB more"],
        [
            [
                name,
                it.megabytes,
                it.first_byte,
                it.seconds,
                it.server_cpu_seconds,
                it.server_peak,
                it.server_kept,
            ]
            for name, it in made.items()
        ],
    )
    export = made[f"Export, {files} files"]
    figures.print_verdicts(
        [
            figures.at_most("Export: peak, MB more", export.server_peak, MOST_MEGABYTES),
            figures.at_most("Export: seconds to the first byte", export.first_byte, MOST_SECONDS_TO_START),
        ]
    )


if __name__ == "__main__":
    main()
