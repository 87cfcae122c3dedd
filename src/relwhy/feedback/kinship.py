"""Which patterns a person can judge at all, and which with one answer."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.encoder import Flags
from relwhy.beliefs.opposites import poles
from relwhy.beliefs.paraphrases import is_content, outline, voice, words_of
from relwhy.text.phrases import GAP
from relwhy.text.stems import stem

SYNONYMS = 0.55  # The similarity of words that one answer can cover, such as "town" and "village".
COMPARED = 100  # The first phrases, whose words the encoder reads.


@lru_cache(maxsize=100_000)
def is_askable(phrase: str) -> bool:
    """Not a scrap of grammar, such as "X in and Y" or "X ... Y of", and not a phrase with several gaps."""
    words = [word for word in words_of(phrase) if word not in ("is", "a", "an")]
    is_scrap = not _parts(phrase)[0] and (len(words) > 1 or phrase.endswith(tuple(words)))
    return phrase.count(GAP) < 2 and not is_scrap


def akin(phrases: Sequence[str], corpus: Corpus) -> Flags:
    """For each phrase, those with its last word or a synonym in the same construction.

    "X, town in Y" is akin to "X, small village in ... Y", but not to "X, town near Y" or "X's town Y".
    """
    words, constructions = zip(*map(_parts, phrases), strict=True)
    alike, vectors = _equal(list(map(stem, words))), corpus.vectors(words[:COMPARED])
    alike[:COMPARED, :COMPARED] |= vectors @ vectors.T >= SYNONYMS
    return np.asarray(alike & _equal(constructions))


@lru_cache(maxsize=100_000)
def _parts(phrase: str) -> tuple[str, str]:
    """The last word that is more than grammar, and the construction that it stands in."""
    words = words_of(phrase)
    if not (places := [at for at, word in enumerate(words) if is_content(word)]):
        return "", phrase
    last, *after = words[places[-1] :]
    return last, f"{after[-1:]} {voice(phrase)} {outline(phrase)} {poles([last])}"


def _equal(keys: Sequence[str]) -> Flags:
    numbers = np.unique(keys, return_inverse=True)[1]
    return np.asarray(numbers[:, None] == numbers)
