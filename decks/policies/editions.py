"""A new edition of a policy. A clause keeps its identity where it matches, so its cards and figures follow it."""

import re
from dataclasses import dataclass

from django.db import transaction

from accounts.write_lock import bulk
from decks.cards.likeness import folded
from decks.models import Clause, Policy

ALIKE = 0.5  # of their words, above which two clauses are one
SAME_HEADING, SAME_NUMBER = 0.35, 0.15  # what each adds to that. Numbers shift when a clause is added.


@dataclass(frozen=True)
class Comparison:
    earlier: Policy
    was: dict[Clause, Clause]  # the earlier clause of each new one that has a match
    new: list[Clause]
    gone: list[Clause]

    @property
    def changed(self) -> list[Clause]:
        return [new for new, old in self.was.items() if (new.heading, new.text) != (old.heading, old.text)]

    @property
    def unchanged(self) -> int:
        return len(self.was) - len(self.changed)


def compare(earlier: Policy, later: Policy) -> Comparison:
    olds, news = list(earlier.clauses.all()), list(later.clauses.all())
    words = {clause: set(re.findall(r"\w+", folded(clause.text))) for clause in (*olds, *news)}
    headings = [clause.heading for clause in olds]
    telling = {heading for heading in headings if heading and headings.count(heading) == 1}  # not a whole section's

    def likeness(old: Clause, new: Clause) -> float:
        shared = 2 * len(words[old] & words[new]) / (len(words[old]) + len(words[new]) or 1)
        has_its_heading = old.heading == new.heading and old.heading in telling
        return (
            shared + (old.text == new.text) + SAME_HEADING * has_its_heading + SAME_NUMBER * (old.number == new.number)
        )

    pairs = [(score, old, new) for old in olds for new in news if (score := likeness(old, new)) >= ALIKE]
    was, unmatched = dict[Clause, Clause](), set(olds)
    for _score, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if new not in was and old in unmatched:
            was[new] = old
            unmatched.remove(old)
    return Comparison(earlier, was, [new for new in news if new not in was], [old for old in olds if old in unmatched])


def likely_earlier(preview: Policy) -> Policy | None:
    """One with its title, or with half of its clauses."""
    found = [compare(policy, preview) for policy in Policy.objects.of(preview.organisation_id)]
    likely = [each for each in found if len(each.was) >= len(each.new) or each.earlier.title == preview.title]
    return max(likely, key=lambda each: len(each.was)).earlier if likely else None


@transaction.atomic
def replace(earlier: Policy, preview: Policy, comparison: Comparison | None = None) -> None:
    """Comparing is slow, so it may have been done before the lock."""
    was, clauses = (comparison or compare(earlier, preview)).was, list(preview.clauses.all())
    for clause in clauses:
        clause.policy, clause.uid = earlier, was.get(clause, clause).uid
    earlier.clauses.all().delete()
    bulk.update(clauses, ["policy", "uid"])
    earlier.title = preview.title
    earlier.save(update_fields=["title"])
    preview.delete()
