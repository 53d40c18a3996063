"""Updating a card from a file, which may say nothing of some of its fields."""

from django.utils.translation import gettext as _

from decks.cards.schema import CardJSON, schema_of

KEPT_BY_ANY_TYPE = ("tags", "source", "clause", "sensitive", "content_note", "picture", "picture_description")


def merge(stored: CardJSON, incoming: CardJSON) -> tuple[CardJSON, list[str]]:
    """The updated card, and a sentence for each thing that could not be kept."""
    if stored["type"] != incoming["type"]:
        kept = {name: stored[name] for name in KEPT_BY_ANY_TYPE if name in stored}
        return kept | incoming, [_("This replaces a card of another type, whose texts and translations are not kept.")]
    card, losses = stored | incoming, []
    translations = {language: dict(fields) for language, fields in stored.get("translations", {}).items()}
    for name in schema_of(card["type"]).lists:
        origins = _origins(stored.get(name, []), card.get(name, []))
        for language, fields in translations.items():
            if name not in fields:
                continue
            old = fields.pop(name)
            if all(origin is not None and origin < len(old) for origin in origins):
                fields[name] = [old[origin] for origin in origins]
            elif name not in incoming.get("translations", {}).get(language, {}):
                losses.append(_("The options or clues have changed, so translate them again (%s).") % language)
    for language, fields in incoming.get("translations", {}).items():
        translations[language] = translations.get(language, {}) | fields
    card["translations"] = translations
    if "policy_options" not in incoming and (policy := stored.get("policy_options")):
        origins = _origins(stored.get("options", []), card.get("options", []))
        card["policy_options"] = [
            n for n, origin in enumerate(origins, 1) if origin is not None and origin + 1 in policy
        ]
        if len(card["policy_options"]) < len(policy):
            losses.append(_("An option that was in line with policy is gone. Check which one is now."))
    return {name: value for name, value in card.items() if value}, losses


def _origins(old: list[str], new: list[str]) -> list[int | None]:
    """Where each item stood before: it has the same words, or it was reworded in its place."""
    places, remaining = {text: place for place, text in enumerate(old)}, set(new)
    origins: list[int | None] = []
    for place, text in enumerate(new):
        in_place = len(old) == len(new) and (old[place] == text or (text not in places and old[place] not in remaining))
        origins.append(place if in_place else places.get(text))
    return origins
