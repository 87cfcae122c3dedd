"""Entities are numbers, and an ordered pair of them is one number, so that sets of pairs are sorted arrays."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints: TypeAlias = NDArray[np.int64]
Pairs: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.floating[Any]]

NO_PAIRS: Pairs = np.empty(0, np.int64)


def pack(subjects: ArrayLike, objects: ArrayLike) -> Pairs:
    return np.asarray(np.asarray(subjects, np.int64) << 32 | np.asarray(objects, np.int64))


def unpack(pairs: Pairs) -> tuple[Ints, Ints]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def flip(pairs: Pairs) -> Pairs:
    subjects, objects = unpack(pairs)
    return pack(objects, subjects)


def union(sets: Iterable[Pairs]) -> Pairs:
    # Sorting beats np.unique's hash table several times over on runs that are sorted already.
    pairs = np.sort(np.concatenate([NO_PAIRS, *sets]), kind="stable")
    return pairs.compress(np.diff(pairs, prepend=-1) != 0)


def locate(known: Pairs, pairs: Pairs) -> Ints:
    """The position of each pair among the sorted `known`, or -1."""
    if not len(known):
        return np.full(len(pairs), -1)
    positions = np.minimum(np.searchsorted(known, pairs), len(known) - 1)
    return np.where(known[positions] == pairs, positions, -1)


class Entities:
    """Numbers for identities, in order of arrival."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.names = list(dict.fromkeys(names))
        self.numbers = {name: number for number, name in enumerate(self.names)}

    def add(self, name: str) -> int:
        if name not in self.numbers:
            self.numbers[name] = len(self.names)
            self.names.append(name)
        return self.numbers[name]

    def pair(self, subject: str, object_: str) -> int:
        return self.numbers[subject] << 32 | self.numbers[object_]

    def named(self, pair: int) -> tuple[str, str]:
        return self.names[pair >> 32], self.names[pair & 0xFFFFFFFF]
