import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from accounts.models import Organisation
from accounts.write_lock import bulk, transactions
from decks import pictures
from decks.cards.deck_json import DeckJSON, read_deck
from decks.cards.languages import language_names
from decks.cards.model_marks import is_marked, model_translated
from decks.cards.schema import CardJSON, check_card, wording
from decks.cards.translations import in_language, mismatch
from decks.models import Card, Deck, DeckVersion
from decks.studio import drafts

LEFT_OUT = ngettext_lazy(
    "%(language)s: %(n)d card is played and printed in the original, as its translation does not match.",
    "%(language)s: %(n)d cards are played and printed in the original, as their translations do not match.",
    "n",
)
OUTDATED = ngettext_lazy(
    "%(language)s: %(n)d card has changed since it was translated.",
    "%(language)s: %(n)d cards have changed since they were translated.",
    "n",
)


@dataclass(frozen=True)
class Unread:
    """Cards that a model wrote, or put into one language."""

    language: str
    cards: list[Card]

    @property
    def language_name(self) -> str:
        return language_names(self.language)[self.language]


def unread(cards: list[Card]) -> list[Unread]:
    found = defaultdict(list)
    for card in cards:
        for language in [""] * is_marked(card.content) + model_translated(card.content):
            found[language].append(card)
    return [Unread(language, found[language]) for language in sorted(found)]


def draft_to_publish(deck: Deck) -> DeckJSON:
    """The draft in the normal form of a version, as far as its cards allow."""
    cards = [card.as_played() for card in deck.cards.all() if not card.waits]
    return drafts.heading_of(deck) | {"cards": [check_card(deck.kind, card)[0] or card for card in cards]}


def digest(document: DeckJSON) -> str:
    """The review sends this back, so that nothing is published unseen."""
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:16]


def has_unpublished_changes(deck: Deck) -> bool:
    latest = deck.versions.last()
    return latest is None or latest.document != draft_to_publish(deck)


def publish(deck: Deck) -> DeckVersion:
    """Freezes the draft as the next version, unless the latest one already equals it."""
    with transactions.worked_out(lambda: next_version(deck, deck.cards.all()), lambda: drafts.lock(deck)) as version:
        return stored(version)


def stored(version: DeckVersion) -> DeckVersion:
    if version.pk is None:
        keys = [card["key"] for card in version.document["cards"]]
        version.deck.cards.filter(key__in=keys, may_wait=True).update(may_wait=False)
        version.save()
    return version


def next_version(deck: Deck, drafted: Iterable[Card]) -> DeckVersion:
    """It is not stored yet, unless it is the latest one."""
    cards = [card for card in drafted if not card.waits]
    if not cards:
        raise ValidationError(_("Add a card first: an empty deck cannot be played."))
    document = read_deck(drafts.heading_of(deck) | {"cards": [card.as_played() for card in cards]})
    latest = deck.versions.last()
    if latest and latest.document == document:
        return latest
    outdated = {card.key: codes for card in cards if (codes := _not_up_to_date(card))}
    number = latest.number + 1 if latest else 1
    return DeckVersion(deck=deck, number=number, document=document, outdated_translations=outdated)


def translation_warnings(version: DeckVersion) -> list[str]:
    """For whoever publishes or prints it. A translation that has since been confirmed as it is needs none."""
    left_out, outdated = Counter[str](), Counter[str]()
    drafted = {card.key: card for card in version.deck.cards.filter(key__in=list(version.outdated_translations))}
    for card in version.document["cards"]:
        draft = drafted.get(card["key"])
        for code in version.outdated_translations.get(card["key"], ()):
            if code not in card.get("translations", {}):
                left_out[code] += 1
            elif not (draft and _vouches_for(draft, card, code)):
                outdated[code] += 1
    names = language_names(*left_out, *outdated)
    return [
        str(sentence % {"language": names[code], "n": count})
        for sentence, counts in ((LEFT_OUT, left_out), (OUTDATED, outdated))
        for code, count in counts.items()
    ]


def create_published(organisation: Organisation, data: DeckJSON) -> Deck:
    return store_published(organisation, read_deck(data))


def store_published(organisation: Organisation, document: DeckJSON) -> Deck:
    """Of a document that `read_deck` gave."""
    lost = pictures.missing(organisation.pk, document["cards"])
    for number, card in enumerate(document["cards"], 1):
        if card.get("picture") in lost:
            cause = _(
                "Card %(number)d names a picture that is not here. "
                "Leave the picture out, or import the deck’s zip file."
            )
            raise ValidationError(cause % {"number": number})
    cards = drafts.drafted(deck := Deck(organisation=organisation), document)
    version, rows = next_version(deck, cards), bulk.NewRows(cards)
    with transaction.atomic():
        drafts.store(deck, rows)
        version.save()
    return deck


def _not_up_to_date(card: Card) -> list[str]:
    codes = card.content.get("translations", {})
    return [code for code in codes if code in card.outdated_translations or mismatch(card.content, code)]


def _vouches_for(draft: Card, published: CardJSON, language: str) -> bool:
    is_same = wording(in_language(draft.content, language)) == wording(in_language(published, language))
    return is_same and wording(draft.content) == wording(published) and language not in draft.outdated_translations
