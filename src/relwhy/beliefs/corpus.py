"""A table as the default model sees it. Everything is worked out on first use, and shared by all later updates."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from relwhy.beliefs.encoder import Progress, Vectors, encode, unit, whole
from relwhy.beliefs.features import Space
from relwhy.beliefs.guidance import is_phrase
from relwhy.beliefs.paraphrases import NEAR, frame, voice
from relwhy.beliefs.patterns import x_first
from relwhy.beliefs.plausibility import Plausibility
from relwhy.beliefs.shelf import Shelf, kept
from relwhy.beliefs.table import Table
from relwhy.beliefs.texts import Texts, too_large
from relwhy.logic import Declaration, Floats
from relwhy.logic.pairs import Ints

BACKGROUND = 6000  # Observations that stand for the unlabelled rest.
RIDGE = 4e-3


class _Forms(NamedTuple):
    """All that is needed of the texts once their features are made."""

    which: Ints
    voices: Ints
    frames: Ints


class Corpus:
    def __init__(
        self, table: Table, cache: Path | None, space: Space | None = None, progress: Progress | None = None
    ) -> None:
        self.table, self.cache, self._space, self._progress = table, cache, space, progress
        self._vectors: dict[str, Vectors] = {}
        self._paraphrases: dict[str, tuple[Ints, Floats]] = {}

    def like(self, table: Table) -> "Corpus":
        """A passing table in the same space, whose vectors are not kept."""
        corpus = Corpus(table, None, self._space or self.__dict__.get("space"))
        corpus._vectors = self._vectors
        return corpus

    @cached_property
    def texts(self) -> Texts:
        brief = self._space.brief if self._space else too_large(self.table.seen)
        return Texts(self.table.seen, brief, self.cache, self._progress)

    @cached_property
    def space(self) -> Space:
        return self._space or self.table.shelf.get("space", lambda: Space.of(self.texts), Space)

    @cached_property
    def shelf(self) -> Shelf:
        return self.table.shelf.within(lambda: self.space)

    def features(self, observations: Ints | slice) -> Vectors:
        return self._features[self._forms.which[observations] if self.space.brief else observations]

    @cached_property
    def plausibility(self) -> Plausibility:
        return Plausibility(self.table)

    @cached_property
    def background(self) -> Ints:
        return np.sort(np.random.default_rng(0).permutation(len(self.table))[:BACKGROUND])

    @kept
    def whitening(self) -> Vectors:
        """Turns the mean of some sightings into the weights that tell them from the rest."""
        sample = self.directed(self.background)
        sample -= sample.mean(axis=0)
        ridge = RIDGE + 2 / len(sample)
        return np.linalg.inv(sample.T @ sample / len(sample) + ridge * np.eye(self.space.width)).astype(np.float32)

    def directed(self, observations: Ints) -> Vectors:
        """The features of both sightings of these observations, the forward ones first."""
        forward = self.features(observations)
        return np.concatenate([forward, self.space.mirror(forward)])

    def of_sightings(self, sightings: Ints) -> Vectors:
        features, backward = self.features(sightings % len(self.table)), sightings >= len(self.table)
        features[backward] = self.space.mirror(features[backward])
        return features

    def times(self, weights: Vectors, observations: slice) -> Vectors:
        """Each row of weights, whose last is a constant, applied to both sightings of these observations."""
        both = np.stack([weights[:, :-1], self.space.mirror(weights[:, :-1])], axis=1).reshape(-1, self.space.width)
        return (both @ self.features(observations).T).reshape(len(weights), -1) + weights[:, -1:]

    def vectors(self, texts: Iterable[str]) -> Vectors:
        texts = list(texts)
        if new := [text for text in dict.fromkeys(texts) if text not in self._vectors]:
            self._vectors.update(zip(new, unit(encode(list(map(whole, new)), self.cache)), strict=True))
        return np.array([self._vectors[text] for text in texts])

    def likeness(self, relation: str, declaration: Declaration | None) -> Vectors:
        """Weights for how like the relation's name and description a sighting is."""
        name = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", relation).strip().lower()
        description = declaration.description if declaration else None
        vector = self.vectors([f"{name}: {description}" if description else name])[0]
        return self.space.likeness(vector, voice(description) if description and is_phrase(description) else 0)

    def paraphrases(self, phrase: str) -> tuple[Ints, Floats]:
        """The sightings whose main pattern is near the phrase, and how near."""
        if phrase not in self._paraphrases:
            texts, (vectors, which) = self._forms, self._main_patterns
            similarity = vectors @ self.vectors([x_first(phrase)[0]])[0]
            near = np.flatnonzero(((similarity >= NEAR)[which] & (texts.frames == (frame(phrase) or -1)))[texts.which])
            turned = texts.voices[texts.which[near]] != voice(phrase)
            self._paraphrases[phrase] = near + turned * len(self.table), similarity[which[texts.which[near]]]
        return self._paraphrases[phrase]

    @kept
    def _features(self) -> Vectors:
        return self.space.features(self.texts)

    @kept
    def _forms(self) -> _Forms:
        return _Forms(self.texts.which, self.texts.voices, self.texts.frames)

    @kept
    def _main_patterns(self) -> tuple[Vectors, Ints]:
        places, which = np.unique(self.texts.places[:, -1], return_inverse=True)
        return unit(self.texts.vectors[places]), which
