"""A card's form that someone else may be editing too.

Edits to different fields merge. If both changed one field, the writer chooses, and the other text goes into the bin.
"""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError

from decks.cards.form import CardForm
from decks.cards.outdating import Texts, texts_of
from decks.cards.schema import Citation
from decks.cards.wording import clause_name
from decks.models import Card
from decks.studio import editing
from decks.studio.card_forms import CARD_FORMS, TranslationForm
from decks.studio.changes import FieldChange, as_text
from decks.studio.editing import Part

Values = dict[str, Any]  # by the name of a form's field, as a browser would send them


@dataclass(frozen=True)
class Revision:
    """What a page knew when it was drawn or last saved. It travels in the form, so the server remembers no page."""

    typed: Values
    stored: Values  # saving tidies what was typed, so the two can differ
    original: Texts  # what a translator has in front of them
    offered: Values = field(default_factory=dict)  # the other side of each conflict that is on show

    def signed(self) -> str:
        return _signer().sign_object(asdict(self), compress=True)


@dataclass(frozen=True)
class Page:
    form: forms.Form
    revision: str


@dataclass(frozen=True)
class Saved:
    revision: str  # for the page as it was sent
    conflicts: list[FieldChange]
    changed_by_others: list[str]  # the fields' labels
    newer_page: Page | None  # it can take that page's place, unless more has been typed there


@dataclass(frozen=True)
class OpenCard:
    card: Card
    part: Part
    clauses: Sequence[Citation] = ()  # that it may cite

    def page(self, typed: Values | None = None) -> Page:
        form, stored = self._form(), _stored_in(self._form())  # a form remembers the initial values that were read
        form.initial = stored | {name: value for name, value in (typed or {}).items() if name in stored}
        return Page(form, Revision(dict(form.initial), stored, self._original()).signed())

    def save(self, data: Mapping[str, Any]) -> Saved:
        """The caller holds the deck's lock. Raises ValidationError, with nothing stored, for a text that is refused."""
        known, decision = self._revision_in(data), data.get("decision")
        form = self._form(data, known.original)
        mine, theirs = {each.name: _as_sent(each.data) for each in form}, _stored_in(form)
        changed = [name for name in mine if theirs[name] not in (known.stored.get(name, ""), mine[name])]
        clashes = [name for name in changed if _differ(mine[name], known.typed.get(name, ""))]
        # A choice does not cover words that were saved after it was offered.
        is_decided = decision in ("mine", "theirs") and not (
            known.offered and any(known.offered.get(name) != theirs[name] for name in clashes)
        )
        taken = [name for name in changed if not (name in clashes and is_decided and decision == "mine")]
        with_mine = self._checked(mine | {name: theirs[name] for name in changed if name not in clashes}, known)
        merged = self._checked(mine | {name: theirs[name] for name in taken}, known)
        if clashes and is_decided:
            content = self.card.content
            editing.set_aside(self.card, content if decision == "mine" else self.part.put(content, with_mine.card))
        editing.store(self.card, self.part, merged.card, known.original)
        if decision == "still_right" and self.part.language:
            editing.confirm_translation(self.card, self.part.language, known.original)
        if decision == "accept" and not changed:  # otherwise they have not read all of it
            editing.accept(self.card, self.part)

        undecided = [] if is_decided else clashes
        revision = replace(
            known,
            typed=mine | {name: known.typed.get(name, "") for name in undecided},
            stored=_stored_in(self._form(data, known.original)) | {name: known.stored.get(name, "") for name in taken},
            offered={name: theirs[name] for name in undecided},
        )
        is_behind = bool(taken) or known.original != self._original()
        return Saved(
            revision.signed(),
            [_conflict(form[name], theirs[name], mine[name]) for name in undecided],
            [str(form[name].label) for name in changed if name not in clashes],
            self.page(dict(merged.data)) if is_behind and not undecided else None,
        )

    def _form(self, data: Any = None, shown: Texts | None = None) -> CardForm | TranslationForm:
        if self.part.language:
            return TranslationForm(data, self.card.content, self.part.language, shown)
        return CARD_FORMS[self.card.content["type"]](data, self.card.content, self.clauses)

    def _original(self) -> Texts:
        return texts_of(self.card.content) if self.part.language else {}

    def _checked(self, values: Values, known: Revision) -> CardForm | TranslationForm:
        form = self._form(values, known.original)
        if not form.is_valid():
            raise ValidationError([f"{each.label}: {error}" for each in form for error in each.errors])
        return form

    def _revision_in(self, data: Mapping[str, Any]) -> Revision:
        given = data.get("revision", "")
        try:
            return Revision(**_signer().unsign_object(given))
        except signing.BadSignature:  # a page of release 0.1, which can say only whether anything has changed
            stored = _stored_in(self._form(data))
            known = stored if given == self.part.revision(self.card.content) else dict.fromkeys(stored)
            return Revision(known, known, self._original())


def _conflict(field: forms.BoundField, theirs: Any, mine: Any) -> FieldChange:
    names = {key: clause_name(clause) for key, clause in getattr(field.form, "clauses", {}).items()}
    return FieldChange(str(field.label), *(names.get(text, text) for text in map(as_text, (theirs, mine))))


def _signer() -> signing.Signer:
    return signing.Signer(salt="an open card")


def _stored_in(form: forms.Form) -> Values:
    return {each.name: _as_sent(each.initial) for each in form}


def _as_sent(value: Any) -> Any:
    if not value:
        return ""
    if isinstance(value, list):
        return sorted(map(str, value))
    return value if value is True else str(value).replace("\r\n", "\n")


def _differ(one: Any, other: Any) -> bool:
    """A one-line field drops the line ends of an imported text, though nobody has touched it."""
    return str(one).replace("\n", "") != str(other).replace("\n", "")
