"""Scenarios that staff suggest through a link, with no account and no name."""

from uuid import NAMESPACE_URL, UUID, uuid4, uuid5

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.credentials import new_secret
from accounts.models import Organisation
from decks.cards.by_type.scenario import ScenarioForm
from decks.cards.fields import with_marker
from decks.formats.meanings import MOST_OPTIONS
from decks.formats.prose.text_lines import numbered_lines, read_line
from decks.models import Card, Deck, DeletedCard, Suggestion, SuggestionBox
from decks.studio import drafts

MOST_WAITING = 500


def box_of(organisation: Organisation) -> SuggestionBox:
    return SuggestionBox.objects.get_or_create(organisation=organisation)[0]


def replace_link(box: SuggestionBox) -> None:
    box.key = new_secret()
    box.save(update_fields=["key"])


def suggest(box: SuggestionBox, text: str, options: str, once: str = "") -> None:
    """A form that is sent twice makes the same ID. Its key `once` is stored nowhere, so the ID leads back to nobody."""
    suggestion_id = uuid5(NAMESPACE_URL, f"{box.key}/{once}/{text}/{options}") if once else uuid4()
    is_waiting = box.suggestions.filter(text=text, options=options).exists()
    if is_waiting or has_become_a_card(suggestion_id, box.organisation):
        return
    if box.suggestions.count() >= MOST_WAITING:
        raise ValidationError(_("The box is full. Keep your text, and try again in a few days."))
    box.suggestions.get_or_create(pk=suggestion_id, defaults={"text": text, "options": options})


def texts_in(suggestion: Suggestion) -> dict[str, str]:
    return {"text": suggestion.text, "options": suggestion.options}


@transaction.atomic
def make_card(suggestion: Suggestion, deck: Deck | None) -> Card:
    """The card takes the suggestion's ID. It keeps too many options too, and the deck checks ask for a choice."""
    deck = deck or suggestion.box.organisation.decks.create(title=_("Suggested by staff"), kind=ScenarioForm.kind)
    lines = [with_marker(option) for option in _unnumbered(suggestion.options)]
    if len(lines) > MOST_OPTIONS:
        lines[MOST_OPTIONS - 1 :] = ["\n".join(lines[MOST_OPTIONS - 1 :])]
    content = {
        "type": ScenarioForm.card_type,
        "text": with_marker(suggestion.text.replace("\r\n", "\n")),
        "options": lines,
        "undecided": True,
    }
    card = drafts.add_card(deck, {name: value for name, value in content.items() if value}, id=suggestion.pk)
    suggestion.delete()
    return card


def has_become_a_card(suggestion_id: UUID, organisation: Organisation) -> bool:
    scope = {"pk": suggestion_id, "deck__organisation": organisation}
    return Card.objects.filter(**scope).exists() or DeletedCard.objects.filter(**scope).exists()


def _unnumbered(options: str) -> list[str]:
    """A card numbers its options itself, so the marks of a typed list go."""
    typed = [(row, text) for row, text in numbered_lines(options) if text]
    lines = [line for row, text in typed for line in read_line(row, text, after_gap=False)]
    return [line.text for line in lines] if all(line.series for line in lines) else [text for _row, text in typed]
