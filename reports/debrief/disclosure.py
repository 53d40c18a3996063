"""Whether a note may tell of something that really happened. It only prompts a game master, so it errs towards yes."""

from decks.studio.identifying import looks_sensitive
from sessions.models import Note


def may_be_disclosure(note: Note) -> bool:
    is_sensitive = note.card is not None and note.card.content.get("sensitive")
    return bool(is_sensitive) or looks_sensitive(note.text)
