"""A policy that has been read waits as a preview, where it can be corrected, until someone saves it."""

import hashlib

from django.db import transaction

from accounts.models import Organisation
from accounts.write_lock import transactions
from decks.models import Clause, Policy
from decks.policies import editions
from decks.policies.reading.outline import ReadPolicy


def begin(organisation: Organisation, read: ReadPolicy, replaces: Policy | None = None) -> Policy:
    """The same document leads to the same preview, with the corrections that were made there."""
    with transaction.atomic():
        organisation.lock()
        preview = _found_or_added(organisation, read)
    transactions.let_go()  # comparing it with each policy is slow
    preview.replaces = replaces or preview.replaces or editions.likely_earlier(preview)
    previews = organisation.policies.filter(pk=preview.pk, read_from=preview.read_from)  # unless it is saved by now
    previews.update(replaces=preview.replaces)
    return preview


def _found_or_added(organisation: Organisation, read: ReadPolicy) -> Policy:
    digest = hashlib.sha256(repr((read.title, read.clauses)).encode()).hexdigest()
    facts = {"title": read.title, "left_out": read.left_out, "warnings": read.warnings}
    preview, is_new = organisation.policies.get_or_create(read_from=digest, defaults=facts)
    if is_new:
        Clause.objects.bulk_create(
            Clause(policy=preview, position=position, number=each.number, heading=each.heading, text=each.text)
            for position, each in enumerate(read.clauses, 1)
        )
    return preview


def save(preview: Policy, *, as_new_edition: bool, comparison: editions.Comparison | None = None) -> Policy:
    if as_new_edition and (earlier := preview.replaces):
        editions.replace(earlier, preview, comparison)
        return earlier
    preview.read_from, preview.replaces, preview.left_out, preview.warnings = "", None, [], []
    preview.save()
    return preview
