"""What occurs that is most like a name or phrase that does not."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from math import log

from relwhy.beliefs.definitions import name_in_words
from relwhy.errors import InputError
from relwhy.logic import Column
from relwhy.text.phrases import phrase_key


def unknown(kind: str, name: str, names: Sequence[str]) -> InputError:
    from rapidfuzz import process, utils

    nearest = process.extractOne(
        name, names, processor=utils.default_process, score_cutoff=70 if len(name) > 2 else 100
    )
    return InputError(f"There is no {kind} {name!r}." + (f" Did you mean {nearest[0]!r}?" if nearest else ""))


def nearest(column: Column, columns: Iterable[Column], count: int = 3) -> list[Column]:
    """By the rare words that they share with it, and by spelling."""
    from rapidfuzz import fuzz

    words = {other: _words(other) for other in columns if other.phrase == column.phrase and other != column}
    uses = Counter(word for own in words.values() for word in own)
    rarity = {word: log(len(words) / used) for word, used in uses.items()}
    wanted = _words(column) & rarity.keys()

    def likeness(other: Column) -> float:
        shared, either = (sum(map(rarity.__getitem__, part)) for part in (wanted & words[other], wanted | words[other]))
        return (shared / either if shared else 0) + fuzz.ratio(column.name.lower(), other.name.lower()) / 100

    return heapq.nlargest(count, words, key=likeness)


def _words(column: Column) -> set[str]:
    return set((phrase_key(column.name) if column.phrase else name_in_words(column.name)).split())
