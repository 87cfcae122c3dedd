"""A second opinion on each entity's type, since taggers err and users declare types that no tagger has.

A linear model learns from the corpus which names get which tag. It is too simple to learn the tagger's slips, so it
knows that a hospital tagged as an organisation is much like a place. It reads a type such as CITY as one more name.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from relwhy.beliefs.encoder import WIDTH, Vectors, unit
from relwhy.beliefs.texts import Texts
from relwhy.logic.pairs import Ints

MAX_TYPES, MAX_NAMES = 24, 10_000
TAG = 0.3  # The weight of a mention's tag beside the guess from its name.
FLOOR = 0.03  # No entity's chance of a type is less than this share of the best one's.


@dataclass(frozen=True)
class TypeGuesses:
    """`chances` has a row for each entity, from all its mentions, and a column for each of the commonest `types`."""

    types: list[str]
    weights: Vectors
    constants: Vectors
    chances: Vectors

    @classmethod
    def of(cls, texts: Texts, tags: NDArray[np.str_], subjects: Ints) -> "TypeGuesses":
        """`tags` and `subjects` have the type and the entity of each sighting's subject. Some must have a type."""
        types = [type_ for type_, _ in Counter(tags[tags != ""].tolist()).most_common(MAX_TYPES)]
        given, tagged = (tags[:, None] == types).astype(np.float32), np.flatnonzero(tags != "")
        sample = tagged[np.unique(texts.names[tagged], return_index=True)[1]]
        sample = sample[:: 1 + len(sample) // MAX_NAMES]
        names = unit(texts.vectors[texts.names[sample]])
        names -= (mean := names.mean(axis=0))
        ridge = (1 + len(names) / WIDTH) * np.eye(WIDTH, dtype=np.float32)
        weights = np.linalg.solve(names.T @ names + ridge, names.T @ given[sample])
        constants = given[sample].mean(axis=0) - mean @ weights
        guessed = np.clip(texts.times(texts.names, weights) + constants, 0, 1)
        guessed[tagged] = (guessed[tagged] + TAG * given[tagged]) / (1 + TAG)
        totals = np.stack([np.bincount(subjects, column) for column in guessed.T], axis=1)
        chances = totals / np.maximum(np.bincount(subjects), 1)[:, None]
        return cls(types, weights, constants, chances.astype(np.float32))

    def fit(self, type_: str, vector: Vectors) -> Vectors:
        """For each entity, its chance of the type as a share of what is usual for that type's entities, at most 1."""
        if type_ in self.types:
            chances = self.chances[:, self.types.index(type_)]
        else:
            chances = self.chances @ np.square(np.clip(vector @ self.weights + self.constants, 0, 1))
        chances = chances + FLOOR * chances.max() + 1e-9
        return np.asarray(np.minimum(1, chances * chances.sum() / (chances @ chances)), np.float32)
