"""A programme's pages at 50 sites, 500 workshops and 20,000 people. Run: python -m benchmarks.programme"""

from django.db import connections
from django.test import Client

from benchmarks import figures, machine
from benchmarks.history import Result, measure, set_up_django

SIZES = [(2, 4), (50, 500)]  # sites, and workshops of 40 people
PAGES = {
    "In brief": "",
    "Clauses": "clauses/",
    "Commitments": "standard/",
    "Every card": "cards/",
    "One card": "cards/2/",
    "Whom to call": "contacts/",
    "Changes": "changes/",
    "Workshops": "workshops/",
}


def measure_pages() -> dict[tuple[str, int], Result]:
    from benchmarks.made_up.many_sites import ManySites

    results: dict[tuple[str, int], Result] = {}
    for sites, workshops in SIZES:
        made_up, client = ManySites(sites), Client()
        programme = made_up.run(workshops, after=made_up.run(workshops))
        client.force_login(made_up.owner.user)
        root = f"/o/{made_up.organisation.slug}/programmes/{programme.pk}/"
        results |= {
            (page, workshops): result for page, path in PAGES.items() if (result := measure(client, root + path))
        }
    return results


def main() -> None:
    print(
        machine.description(),
        "The run before is as large. Each workshop has 14 starter cards, which cite clauses, and 3 actions.",
    )
    with machine.scratch_folder() as folder:
        set_up_django(folder)
        results = measure_pages()
        connections.close_all()
    figures.print_table(
        ["Page", "Workshops", "First ms", "Median ms", "Queries", "Size kB"],
        [[page, size, *result] for (page, size), result in sorted(results.items())],
    )
    (_, few), (_, many) = SIZES
    verdicts = []
    for page in PAGES:
        verdicts.append(figures.at_most(f"{page}: ms", results[page, many].median_ms, 300))
        verdicts.append(figures.at_most(f"{page}: queries", results[page, many].queries, results[page, few].queries))
    figures.print_verdicts(verdicts)


if __name__ == "__main__":
    main()
