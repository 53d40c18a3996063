"""The manager's home and a report, as an organisation's history grows. Run: python -m benchmarks.history"""

import argparse
import os
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import django
from django.db import connection, connections, reset_queries
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks import figures, machine

FEW = 5
FORTY_PEOPLE = (6, 6, 6, 6, 6, 5, 5)
TWELVE_PEOPLE = (6, 6)
REQUESTS = 7


class Result(NamedTuple):
    first_ms: float
    median_ms: float
    queries: int
    kilobytes: float


def measure(client: Client, path: str) -> Result | None:
    """Through all the middleware, in this process. The first request is shown apart, in case it fills a cache."""
    times = []
    for _ in range(REQUESTS):
        start = time.perf_counter()
        response = client.get(path)
        times.append(1000 * (time.perf_counter() - start))
        if response.status_code != 200:
            print(f"\n{path} was not measured: it answered {response.status_code}.")
            return None
    reset_queries()
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    return Result(times[0], median(times[1:]), len(queries), len(response.content) / 1000)


def set_up_django(folder: Path) -> None:
    environment = machine.local_environment()
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="config.settings", FOLLOWTHROUGH_DATA_DIR=str(folder))
    django.setup()


def measure_pages(sizes: list[int]) -> dict[tuple[str, int], Result]:
    from benchmarks.made_up.past import Past

    results: dict[tuple[str, int], Result] = {}
    past, client = Past(), Client()
    latest = past.hold_workshop(FORTY_PEOPLE, days_ago=0)
    client.force_login(past.manager.user)
    root = f"/o/{past.organisation.slug}"
    pages = {"Manager's home": f"{root}/follow-up/", "Report of 40 people": f"{root}/workshops/{latest.pk}/report/"}
    for size in sizes:
        for number in range(past.organisation.workshops.count(), size):
            past.hold_workshop(TWELVE_PEOPLE, days_ago=1 + number * 73 % 359)  # all over the last year
        results |= {(page, size): result for page, path in pages.items() if (result := measure(client, path))}
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workshops", type=int, default=500)
    many = parser.parse_args().workshops
    print(machine.description(), "The earlier workshops have 12 people, 9 cards and 3 actions each.")
    with machine.scratch_folder() as folder:
        set_up_django(folder)
        results = measure_pages([FEW, many])
        connections.close_all()
    figures.print_table(
        ["Page", "Workshops", "First ms", "Median ms", "Queries", "Size kB"],
        [[page, size, *result] for (page, size), result in sorted(results.items())],
    )
    verdicts = []
    for (page, size), result in results.items():
        if size == many:
            verdicts.append(figures.at_most(f"{page}: ms", result.median_ms, 300))
            verdicts.append(figures.at_most(f"{page}: queries", result.queries, results[page, FEW].queries))
    figures.print_verdicts(verdicts)


if __name__ == "__main__":
    main()
