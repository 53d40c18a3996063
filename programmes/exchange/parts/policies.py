"""The policies that a kit's decks cite. A policy and its clauses have the same IDs everywhere."""

from django.utils.translation import gettext as _

from decks.models import Clause, DeckVersion, Policy
from decks.policies.citing import Clauses
from programmes.exchange import ledger, shapes
from programmes.exchange.transfer import Incoming, Outgoing, State


def pack(outgoing: Outgoing, versions: list[DeckVersion]) -> list[shapes.Policy]:
    clauses = Clauses(outgoing.organisation)
    cited = (clauses.cited(card["clause"]) for each in versions for card in each.document["cards"] if "clause" in card)
    return [_packed(policy) for policy in dict.fromkeys(clause.policy for clause in cited if clause)]


def take(incoming: Incoming, given: shapes.Policy, revision: int) -> None:
    """A newer kit replaces a policy that an older one brought. One that was made here is never changed."""
    ours, shelf = incoming.organisation.policies, incoming.shelf("policy")
    policy = ours.filter(uid=given.id).first()
    row = shelf.of_local(given.id) if policy and not shelf.known(given.id) else shelf.of_global(given.id)
    is_newest = row.is_received and revision > ledger.revision_of(row, "kit")
    if is_newest:
        ledger.took(row, {"kit": revision}, {})
    if not is_newest or (policy and _packed(policy) == given):
        if policy:
            incoming.tell(State.UNCHANGED, _("Policy"), policy.title)
        return
    incoming.tell(State.CHANGED if policy else State.NEW, _("Policy"), given.title)
    policy = ours.update_or_create(uid=given.id, defaults={"title": given.title})[0]
    policy.clauses.all().delete()
    ids = {each.id for each in given.clauses}
    shapes.require(len(ids) == len(given.clauses))
    shapes.require(not Clause.objects.filter(policy__organisation=incoming.organisation, uid__in=ids).exists())
    Clause.objects.bulk_create(
        Clause(policy=policy, uid=each.id, position=position, number=each.number, heading=each.heading, text=each.text)
        for position, each in enumerate(given.clauses, 1)
    )


def _packed(policy: Policy) -> shapes.Policy:
    clauses = [
        shapes.Clause(each.uid, policy.title, each.number, each.heading, each.text) for each in policy.clauses.all()
    ]
    return shapes.Policy(policy.uid, policy.title, clauses)
