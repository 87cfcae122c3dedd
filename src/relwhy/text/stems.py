"""A word without its inflection."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from relwhy.text.lexicon import BASE_FORMS

RECENT_WORDS = 20_000  # What is worked out for a word is kept for so many, at about 1 KB each in every worker.

_ENGLISH, _RUSSIAN = Stemmer.Stemmer("english", 0), Stemmer.Stemmer("russian", 0)


def fold(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower().replace("’", "'")


@lru_cache(maxsize=RECENT_WORDS)
def stem(word: str) -> str:
    """A producer stays apart from producing, which the stemmer would join."""
    word = word.lower()
    if agent := re.fullmatch(r"(.{3,}[eo]r)(?:s|ed|ing)?", word):
        return agent[1]
    stemmer = _RUSSIAN if re.match("[а-я]", word) else _ENGLISH
    return str(stemmer.stemWord(BASE_FORMS.get(word, word)))


def stems(words: frozenset[str]) -> frozenset[str]:
    return frozenset(map(stem, words))
