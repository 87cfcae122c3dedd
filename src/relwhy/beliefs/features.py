"""What the default model reads of each observation, as one vector.

A vector is four blocks: the subject's side, the object's side, what is the same in both directions, and what changes
sign. So the vector of the opposite sighting is a rearrangement, and need not be stored.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from relwhy.beliefs.encoder import WIDTH, Progress, Stretch, Vectors, encode, unit, whole
from relwhy.beliefs.paraphrases import frame, voice
from relwhy.beliefs.patterns import x_first
from relwhy.extraction.observations import Observation
from relwhy.logic.pairs import Ints

AXES = 64  # Principal axes kept of each kind of stretch.
MAX_TAGS = 24
LK = (0.25, 0.5, 1, 0.3)
STATE, NAME, LINK, PATTERN = range(4)
_SCALES = (0.45, 0.35, 0.45, 0.22)
_TAG, _VOICE = 0.25, 0.18
_KINDS = (STATE, NAME, STATE, NAME, LINK, PATTERN)


class Texts:
    """The encoder's vectors for each observation: each entity in its sentence and alone, the link and the pattern."""

    def __init__(self, seen: Sequence[Observation], kept: Path | None, progress: Progress | None = None) -> None:
        self.seen = seen
        numbers: dict[Stretch, int] = {}
        places = [[numbers.setdefault(stretch, len(numbers)) for stretch in _stretches(one)] for one in seen]
        self.places = np.array(places, np.int64).reshape(-1, len(_KINDS))
        self.vectors = encode(list(numbers), kept, progress)
        outlines = cache(lambda pattern: (voice(pattern), frame(pattern)))
        self.voices, self.frames = np.array([outlines(_pattern(one)) for one in seen], np.int8).reshape(-1, 2).T

    def times(self, places: Ints, matrix: Vectors) -> Vectors:
        """The unit vectors at these places, times a matrix."""
        distinct, inverse = np.unique(places, return_inverse=True)
        parts = np.array_split(distinct, 1 + len(distinct) // 4096)
        return np.concatenate([unit(self.vectors[part]) @ matrix for part in parts])[inverse]


@dataclass(frozen=True)
class Space:
    """The principal axes of a corpus for each kind of stretch, and its commonest types and reader's labels."""

    means: Vectors
    axes: Vectors
    tags: tuple[str, ...]

    @classmethod
    def of(cls, texts: Texts) -> "Space":
        places = texts.places[:: 1 + len(texts.places) // 10_000]
        means, axes = np.zeros((4, WIDTH), np.float32), np.zeros((4, WIDTH, AXES), np.float32)
        for kind, scale in enumerate(_SCALES):
            vectors = unit(texts.vectors[places[:, np.equal(_KINDS, kind)].ravel()])
            means[kind] = vectors.sum(axis=0) / (len(vectors) + 1)
            vectors -= means[kind]
            variances, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
            axes[kind] = directions[:, -AXES:] * scale / np.sqrt(variances[-AXES:].sum() + 0.02)
        counts = Counter(tag for observation in texts.seen for _, tag, _ in _tags(observation))
        return cls(means, axes, tuple(tag for tag, _ in counts.most_common(MAX_TAGS)))

    @property
    def side(self) -> int:
        return 2 * AXES + len(self.tags)

    @property
    def width(self) -> int:
        return 2 * self.side + 3 * AXES + 1

    def features(self, texts: Texts) -> Vectors:
        features = np.zeros((len(texts.seen), self.width), np.float32)
        starts = (0, AXES, self.side, self.side + AXES, 2 * self.side, 2 * self.side + AXES)
        for places, kind, start in zip(texts.places.T, _KINDS, starts, strict=True):
            features[:, start : start + AXES] = (
                texts.times(places, self.axes[kind]) - self.means[kind] @ self.axes[kind]
            )
        features[:, -AXES - 1 : -1] = features[:, -2 * AXES - 1 : -AXES - 1] * texts.voices[:, None]
        features[:, -1] = _VOICE * texts.voices
        numbers = {tag: 2 * AXES + number for number, tag in enumerate(self.tags)}
        for at, observation in enumerate(texts.seen):
            for side, tag, strength in _tags(observation):
                if tag in numbers:
                    features[at, side * self.side + numbers[tag]] = _TAG * strength
        return features

    def mirror(self, vectors: Vectors) -> Vectors:
        """Features as the opposite sighting has them, or weights as they apply to it."""
        order, signs = self._mirroring
        return vectors[..., order] * signs

    def likeness(self, vector: Vectors, lead: int) -> Vectors:
        """Weights that measure how like a description a sighting is: in its link and pattern, and in its object."""
        state, name, link, pattern = (axes.T @ vector / np.square(axes[:, 0]).sum() for axes in self.axes)
        blank = np.zeros(len(self.tags))
        sides = (
            [0 * state, 0 * name, blank, state, name, blank]
            if not lead
            else [LK[0] * state, LK[0] * name, blank, LK[1] * state, LK[1] * name, blank]
        )
        return np.concatenate(
            [*sides, 2 * link, (LK[2] if lead else 0.5) * pattern, LK[3] * lead * pattern, [0]]
        ).astype(np.float32)

    @cached_property
    def _mirroring(self) -> tuple[Ints, NDArray[np.float32]]:
        order = np.arange(self.width)
        order[: 2 * self.side] = np.roll(order[: 2 * self.side], self.side)
        return order, np.where(np.arange(self.width) < self.width - AXES - 1, 1, -1).astype(np.float32)


def _pattern(observation: Observation) -> str:
    backward = observation.mention.tail.start < observation.mention.head.start
    return observation.patterns[0] if observation.patterns else "Y ... X" if backward else "X ... Y"


def _stretches(observation: Observation) -> tuple[Stretch, ...]:
    text, head, tail = observation.mention.text, observation.mention.head, observation.mention.tail
    start, end = min(head.end, tail.end), max(head.start, tail.start)
    link = (start, end) if text[start:end].strip() else (min(head.start, tail.start), max(head.end, tail.end))
    return (
        (text, head.start, head.end),
        whole(head.text),
        (text, tail.start, tail.end),
        whole(tail.text),
        (text, *link),
        whole(x_first(_pattern(observation))[0]),
    )


def _tags(observation: Observation) -> list[tuple[int, str, float]]:
    """On the head's side or the tail's: its type, and each relation of which the reader makes it the subject."""
    entities = enumerate((observation.mention.head, observation.mention.tail))
    types = [(side, f"type {entity.type}", 1.0) for side, entity in entities if entity.type]
    return types + [(claim.reversed, f"label {claim.relation}", 2 * claim.confidence) for claim in observation.claims]
