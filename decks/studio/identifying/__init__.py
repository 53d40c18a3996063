"""Warnings of what may identify a person in a card. They only prompt its author, and they miss things."""

from decks.studio.identifying.clues import Clue, clues_in
from decks.studio.identifying.names import known_names
from decks.studio.identifying.sensitive import looks_sensitive

__all__ = ["Clue", "clues_in", "known_names", "looks_sensitive"]
