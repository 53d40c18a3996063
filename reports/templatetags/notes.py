from django import template
from django.utils.translation import gettext as _

from decks.cards.translations import for_reader
from decks.cards.wording import naming_its_contact, plain
from reports.debrief.disclosure import may_be_disclosure
from reports.debrief.notes import revision
from reports.figures.cards import described
from sessions.models import NoteKind, WorkshopCard

register = template.Library()
register.filter(may_be_disclosure)
register.filter(revision)


@register.filter
def kind_label(kind: str) -> str:
    return str(NoteKind(kind).label)


@register.filter
def words(card: WorkshopCard) -> str:
    return plain(naming_its_contact(for_reader(card.content))["text"])


@register.filter
def public_words(card: WorkshopCard) -> str:
    return plain(naming_its_contact(described(card))["text"] or _("A dilemma that a table wrote"))
