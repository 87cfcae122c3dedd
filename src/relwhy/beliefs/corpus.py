"""A table as the default model sees it. Everything is worked out on first use, and shared by all later updates."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from relwhy.beliefs.definitions import is_phrase, name_in_words
from relwhy.beliefs.encoder import Progress, Vectors, encode, unit, whole
from relwhy.beliefs.features import Space
from relwhy.beliefs.opposites import poles
from relwhy.beliefs.paraphrases import NEAR, Forms, voice, words_of
from relwhy.beliefs.patterns import x_first
from relwhy.beliefs.plausibility import Plausibility, standard
from relwhy.beliefs.shelf import Shelf, kept
from relwhy.beliefs.table import Table
from relwhy.beliefs.texts import Texts, too_large
from relwhy.beliefs.type_guesses import TypeGuesses
from relwhy.logic import Declaration, Floats
from relwhy.logic.pairs import NO_PAIRS, Ints, unpack

BACKGROUND = 6000  # Observations that stand for the unlabelled rest.
RIDGE = 4e-3
MIN_TAGS = 100  # Fewer typed mentions give no second opinion on types.


class Corpus:
    def __init__(
        self, table: Table, cache: Path | None, space: Space | None = None, progress: Progress | None = None
    ) -> None:
        self.table, self.cache, self._space, self._progress = table, cache, space, progress
        self._vectors: dict[str, Vectors] = {}
        self._paraphrases: dict[str, tuple[Ints, Floats]] = {}
        self._guessed_fits: dict[tuple[tuple[str, str], bool], Vectors] = {}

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
        return self._features[self._which[observations] if self.space.brief else observations]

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
        name, description = name_in_words(relation), declaration.description if declaration else None
        vector = self.vectors([f"{name}: {description}" if description else name])[0]
        return self.space.likeness(vector, voice(description) if description and is_phrase(description) else 0)

    def guessed_fit(self, declaration: Declaration | None) -> Vectors | None:
        """For each sighting, how like the declared types its names are, up to 1. None if there is no telling."""
        if not (declaration and declaration.types and (guesses := self._type_guesses)):
            return None
        if (key := (declaration.types, declaration.symmetric)) not in self._guessed_fits:
            vectors, ends = self.vectors(map(name_in_words, declaration.types)), unpack(self.table.pair_of)
            sides = zip(map(standard, declaration.types), vectors, ends, strict=True)
            fit = np.multiply(*(guesses.fit(type_, vector)[end] for type_, vector, end in sides))
            self._guessed_fits[key] = np.maximum(fit, np.roll(fit, len(self.table))) if declaration.symmetric else fit
        return self._guessed_fits[key]

    def paraphrases(self, phrase: str) -> tuple[Ints, Floats]:
        """The sightings whose main pattern is near the phrase, and how near."""
        if phrase not in self._paraphrases:
            vectors, pattern_of, forms = self._main_patterns
            similarity = (vectors @ self.vectors([x_first(phrase)[0]])[0])[pattern_of]
            near = np.flatnonzero(((similarity >= NEAR) & forms.comparable(phrase))[self._which])
            turned = forms.voices[self._which[near]] != voice(phrase)
            self._paraphrases[phrase] = near + turned * len(self.table), similarity[self._which[near]]
        return self._paraphrases[phrase]

    def opposites(self, phrases: Sequence[str]) -> Ints:
        """The sightings whose main pattern says the opposite of one of the phrases, and not what another does."""
        forms, found = self._main_patterns[2], [NO_PAIRS]
        polar = [phrase for phrase in phrases if poles(words_of(phrase))]
        granted = poles([word for phrase in polar for word in words_of(phrase)])
        for phrase in polar:
            opposed = np.flatnonzero(forms.opposed(phrase, granted)[self._which])
            found.append(opposed + (forms.voices[self._which[opposed]] != voice(phrase)) * len(self.table))
        return np.concatenate(found)

    @kept
    def _features(self) -> Vectors:
        return self.space.features(self.texts)

    @kept
    def _type_guesses(self) -> TypeGuesses | None:
        tags = self.plausibility.tags
        if self.space.brief or np.count_nonzero(tags) < MIN_TAGS:
            return None
        return TypeGuesses.of(self.texts, tags, unpack(self.table.pair_of)[0])

    @kept
    def _which(self) -> Ints:
        return self.texts.which

    @kept
    def _main_patterns(self) -> tuple[Vectors, Ints, Forms]:
        """The distinct patterns' vectors and, for each text that was read, its pattern's place there and form."""
        places, which = np.unique(self.texts.places[:, -1], return_inverse=True)
        return unit(self.texts.vectors[places]), which, self.texts.forms
