"""Corrections at prediction time. They sit on top of the network, which stays as it was trained.

A correction shifts the logits of the pairs whose features lie within its radius, most at its centre. A relation that
the network never learnt gets a linear detector on the same features.
"""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from relwhy.reader.arrays import Floats
from relwhy.reader.passages import Pair, in_text_order
from relwhy.records import Mention

PARTS = ("sentence", "rationale")
BORROW_FROM = 0.3  # The closeness at which a pair takes a correction's words as its rationale.


def normalise(features: Floats, centre: Floats) -> Floats:
    shifted = features - centre
    return np.asarray(shifted / (np.linalg.norm(shifted, axis=1, keepdims=True) + 1e-9), np.float32)


def mirror(points: Floats) -> Floats:
    """The features of each pair with its entities swapped."""
    first, second, context = np.split(points, 3, axis=1)
    return np.hstack([second, first, context])


def closeness(points: Floats, keys: Floats, radii: Floats) -> Floats:
    """[points, keys]: 1 at a key, falling to 0 at its radius."""
    distances = 1 - points.astype(np.float64) @ keys.T.astype(np.float64)
    return np.asarray(np.clip(1 - distances / radii, 0, 1), np.float32)


def with_new_columns(logits: Floats, points: Floats, detectors: Floats) -> Floats:
    """A detector gives the odds of its relation against the best of the network's own columns."""
    odds = np.stack([side @ detectors[:-1] + detectors[-1] for side in (points, mirror(points))], axis=-1)
    return np.hstack([logits, logits.max(axis=1, keepdims=True) + odds.reshape(len(points), -1)])


@dataclass(frozen=True)
class Memory:
    centre: Floats  # [features]
    keys: Floats  # [corrections, features]
    radii: Floats  # [corrections]
    shifts: Floats  # [corrections, columns]
    detectors: Floats  # [features + 1, new relations]

    @classmethod
    def of(cls, part: str, arrays: dict[str, NDArray[Any]]) -> "Memory":
        return cls(*(arrays[f"{part}.{field.name}"] for field in fields(cls)))

    def __call__(self, logits: Floats, features: Floats) -> tuple[Floats, Floats]:
        """The corrected logits, and each pair's closeness to each correction."""
        points = normalise(features, self.centre)
        near = closeness(points, self.keys, self.radii)
        shares = near**4 / (np.sum(near**4, axis=1, keepdims=True) + 1e-12)  # The closest corrections decide.
        return with_new_columns(logits, points, self.detectors) + (near * shares) @ self.shifts, near


def borrow_words(pair: Pair, correction: Mention) -> list[int] | None:
    """The pair's own occurrences of a correction's rationale, or None unless it has them all."""
    if correction.rationale is None:
        return None
    shift = pair.first.end - in_text_order(correction)[0].end
    text, words = pair.passage.text, pair.passage.words
    chosen = []
    for span in correction.rationale:
        same = [word for word, (start, end) in words.items() if text[start:end].casefold() == span.text.casefold()]
        if not same:
            return None
        chosen.append(min((abs(words[word][0] - span.start - shift), word) for word in same)[1])
    return list(dict.fromkeys(chosen))
