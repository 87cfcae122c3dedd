"""What the default model reads of each observation, as one vector.

A vector is four blocks: the subject's side, the object's side, what is the same in both directions, and what changes
sign. So the vector of the opposite sighting is a rearrangement, and need not be stored.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from relwhy.beliefs.encoder import WIDTH, Vectors, unit
from relwhy.beliefs.texts import KINDS, Texts
from relwhy.extraction.observations import Observation

AXES = 64  # Principal axes kept of each kind of stretch.
MAX_TAGS = 24
_SCALES = (0.35, 0.5, 0.45, 0.22)  # The typical length of each kind's part of a vector.
_TAG, _VOICE = 0.25, 0.18


@dataclass(frozen=True)
class Space:
    """The principal axes of a corpus for each kind of stretch, and its commonest types and reader's labels."""

    means: Vectors
    axes: Vectors
    tags: list[str]
    brief: bool

    @classmethod
    def of(cls, texts: Texts) -> "Space":
        places = texts.places[:: 1 + len(texts.places) // 10_000]
        means, axes = np.zeros((4, WIDTH), np.float32), np.zeros((4, WIDTH, AXES), np.float32)
        for kind, scale in enumerate(_SCALES):
            vectors = unit(texts.vectors[places[:, np.equal(KINDS, kind)].ravel()])
            means[kind] = vectors.sum(axis=0) / (len(vectors) + 1)
            vectors -= means[kind]
            variances, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
            axes[kind] = directions[:, -AXES:] * scale / np.sqrt(variances[-AXES:].sum() + 0.02)
        counts = Counter(tag for observation in texts.read for _, tag, _ in _tags(observation))
        return cls(means, axes, [tag for tag, _ in counts.most_common(MAX_TAGS)], texts.brief)

    @property
    def side(self) -> int:
        return 2 * AXES + len(self.tags)

    @property
    def width(self) -> int:
        return 2 * self.side + 3 * AXES + 1

    def features(self, texts: Texts) -> Vectors:
        features = np.zeros((len(texts.read), self.width), np.float32)
        starts = (0, AXES, self.side, self.side + AXES, 2 * self.side, 2 * self.side + AXES)
        for places, kind, start in zip(texts.places.T, KINDS, starts, strict=True):
            features[:, start : start + AXES] = (
                texts.times(places, self.axes[kind]) - self.means[kind] @ self.axes[kind]
            )
        voices = texts.forms.voices.astype(np.float32)
        features[:, -AXES - 1 : -1] = features[:, -2 * AXES - 1 : -AXES - 1] * voices[:, None]
        features[:, -1] = _VOICE * voices
        numbers = {tag: 2 * AXES + number for number, tag in enumerate(self.tags)}
        for at, observation in enumerate(texts.read):
            for side, tag, strength in _tags(observation):
                if tag in numbers:
                    features[at, side * self.side + numbers[tag]] = _TAG * strength
        return features

    def mirror(self, vectors: Vectors) -> Vectors:
        """Features as the opposite sighting has them, or weights as they apply to it."""
        subject, object_, even, odd = np.split(vectors, [self.side, 2 * self.side, self.width - AXES - 1], axis=-1)
        return np.concatenate([object_, subject, even, -odd], axis=-1)

    def likeness(self, vector: Vectors, lead: int) -> Vectors:
        """Weights that measure how like a description a sighting is. `lead` is the description's voice, or 0.

        A description without X and Y tends to describe the object, as "the sea, lake or river" does.
        """
        state, name, link, pattern = (axes.T @ vector / np.square(axes[:, 0]).sum() for axes in self.axes)
        side = np.concatenate([state, name, np.zeros(len(self.tags))])
        sides = (side / 4, side / 2) if lead else (0 * side, side)
        return np.concatenate([*sides, 2 * link, pattern / 2, 0.3 * lead * pattern, [0]]).astype(np.float32)


def _tags(observation: Observation) -> list[tuple[int, str, float]]:
    """On the head's side or the tail's: its type, and each relation of which the reader makes it the subject."""
    entities = enumerate((observation.mention.head, observation.mention.tail))
    types = [(side, f"type {entity.type}", 1.0) for side, entity in entities if entity.type]
    return types + [(claim.reversed, f"label {claim.relation}", 2 * claim.confidence) for claim in observation.claims]
