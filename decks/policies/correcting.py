"""Joining, splitting, dropping and renumbering clauses, in a preview or later. The caller locks the organisation."""

from django.core.exceptions import ValidationError
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.write_lock import bulk
from decks.cards.schema import LONGEST_CLAUSE, LONGEST_CLAUSE_NUMBER
from decks.models import Clause, Policy
from decks.policies.numbering import MOST_CLAUSES, number_after
from decks.policies.reading.document import NUMBER, SENTENCE_END


def following(clause: Clause) -> Clause | None:
    return clause.policy.clauses.filter(position__gt=clause.position).first()


def join(clause: Clause, other: Clause) -> None:
    heading = [other.heading] if other.heading not in ("", clause.heading) else []
    between = "\n" if heading or clause.text.endswith(SENTENCE_END) else " "
    clause.text = between.join([clause.text, *heading, other.text])
    if len(clause.text) > LONGEST_CLAUSE:
        raise ValidationError(_("Together they are longer than the limit of 4,000 characters."))
    clause.save()
    other.delete()


def split(clause: Clause, rest: str) -> Clause:
    """`rest` is the end of its text. It becomes the next clause, under its own number if it starts with one."""
    rest = rest.replace("\r\n", "\n").strip()
    kept = clause.text.removesuffix(rest).strip()
    if kept in ("", clause.text):
        raise ValidationError(_("Click in the text where the next clause starts, and press “Split at the cursor”."))
    found = NUMBER.match(rest)
    number, text = (found[found.lastindex or 0], rest[found.end() :]) if found and rest[found.end() :] else ("", rest)
    added = add(clause.policy, text, clause, number[:LONGEST_CLAUSE_NUMBER])
    clause.text = kept
    clause.save()
    return added


def add(policy: Policy, text: str, after: Clause | None, number: str = "") -> Clause:
    numbers = list(policy.clauses.values_list("number", flat=True))
    if len(numbers) >= MOST_CLAUSES:
        raise ValidationError(_("A policy holds at most 500 clauses."))
    position = after.position + 1 if after else 1
    policy.clauses.filter(position__gte=position).update(position=F("position") + 1)
    number = number or number_after(after.number if after else "", numbers)
    return policy.clauses.create(position=position, number=number, text=text)


def drop(clause: Clause) -> None:
    """A preview keeps its words among what was left out, from where they can come back."""
    policy = clause.policy
    if policy.is_preview:
        policy.left_out.insert(0, f"{clause.heading}\n{clause.text}".strip())
        policy.save(update_fields=["left_out"])
    clause.delete()


def bring_back(preview: Policy, text: str) -> Clause | None:
    """As the last clause. None if it has come back already."""
    text = text.replace("\r\n", "\n")
    if text not in preview.left_out:
        return None
    if len(text) > LONGEST_CLAUSE:
        raise ValidationError(_("This is longer than the limit of 4,000 characters. Copy a part of it into a clause."))
    added = add(preview, text, preview.clauses.last())
    preview.left_out.remove(text)
    preview.save(update_fields=["left_out"])
    return added


def renumber(policy: Policy) -> None:
    clauses = list(policy.clauses.all())
    for number, clause in enumerate(clauses, 1):
        clause.number = str(number)
    bulk.update(clauses, ["number"])
