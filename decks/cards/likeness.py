"""Which texts are about the same thing as another, by the words that they share. It needs no model and no network."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from decks.accents import unaccented

PIECE = 4  # letters. Words are compared piece by piece, so “supplier” meets “supplies” in any language.
STEM = 5  # two texts are unlike unless a word of each starts with the same letters, this many
SHARE_OF_THE_BEST = 0.4
ARABIC_LETTERS = str.maketrans({"ة": "ه", "ى": "ي"})
ARABIC_PREFIX = re.compile(r"^(?:[وف]?(?:[بك]?ال|لل)|و)(?=\w{3})")
PLURAL = re.compile(r"(?<=\w{3})(?:s|x|ات|ون|ين|ه)$")
SMALL_WORDS = """
    about after all also and any anyone are been before being but can could did does doing each for from had has have
    her him his how into its may might more most must never nor not now off one only onto other our out over shall she
    should some someone such than that the their them then there these they this those too under until very was were
    what when where whether which while who whom whose why will with within without would yes you your
    aux avec cela ces cet cette chaque comme dans des doit doivent donc dont elle elles est été être faire fait faites
    ils jamais les leur leurs lui mais même nos notre nous ont par pas peut plus pour quand que quel quelle qui quoi
    sans ses son sont sous sur tous tout toute toutes une vos votre vous
    como con cual cuando debe deben del ella ellos esta este haces las los más nunca para pero por puede qué sin sobre
    sus todo todos tus una uno usted
    على إلى عن مع هذا هذه ذلك تلك التي الذي الذين كان كانت يكون ليس أنت أنه أنها ماذا تفعل يجب يجوز بعد قبل عند حتى
    إذا لكن ولا غير بين لدى منك لك كل
"""


def nearest(text: str, texts: Sequence[str]) -> list[int]:
    """Indexes of `texts`, the most alike first. Those that are unlike it are left out."""
    words, others = _words(text), [_words(other) for other in texts]
    counts = [_pieces_in(other) for other in others]
    holders = Counter(piece for count in counts for piece in count)
    rarity = {piece: math.log(1 + len(texts) / held) for piece, held in holders.items()}
    wanted, stems = _weighed(_pieces_in(words), rarity), {word[:STEM] for word in words}
    scores = {
        index: sum(weight * wanted.get(piece, 0) for piece, weight in _weighed(counts[index], rarity).items())
        for index, other in enumerate(others)
        if any(word[:STEM] in stems for word in other)
    }
    least = SHARE_OF_THE_BEST * max(scores.values(), default=0)
    return sorted((index for index, score in scores.items() if score >= least), key=lambda index: -scores[index])


def folded(text: str) -> str:
    """Unaccented, and with one spelling for the Arabic letters that writers mix up."""
    return unaccented(text).translate(ARABIC_LETTERS)


_SMALL_WORDS = frozenset(folded(SMALL_WORDS).split())


def _words(text: str) -> list[str]:
    words = (word for word in re.findall(r"[^\W\d_]{3,}", folded(text)) if word not in _SMALL_WORDS)
    return [PLURAL.sub("", ARABIC_PREFIX.sub("", word)) for word in words]


def _pieces_in(words: list[str]) -> Counter[str]:
    return Counter(piece for word in words for piece in _pieces_of(f" {word} "))


def _pieces_of(word: str) -> list[str]:
    return [word[start : start + PIECE] for start in range(len(word) - PIECE + 1)]


def _weighed(counts: Counter[str], rarity: dict[str, float]) -> dict[str, float]:
    """TF-IDF, scaled to length 1, so that a long text has no advantage."""
    weights = {piece: (1 + math.log(count)) * rarity.get(piece, 0) for piece, count in counts.items()}
    length = math.hypot(*weights.values()) or 1
    return {piece: weight / length for piece, weight in weights.items()}
