"""Every implication from one pattern to one relation, with the model's belief in it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from relwhy.beliefs import Beliefs
from relwhy.beliefs.encoder import Flags
from relwhy.logic import Floats
from relwhy.logic.pairs import Ints

DOUBT = 0.3  # Imagined sentences that speak against every implication, so that a rare premise counts for less.
JUDGED = 0.3  # What is left of the doubt about a sentence that a rule or an answer speaks of.


class Target(NamedTuple):
    relation: str
    reversed: bool


class Odds(NamedTuple):
    """For each pattern: its sentences of the right types, their mean belief and doubt, and if it is open."""

    sizes: Floats
    beliefs: Floats
    doubt: Floats
    open: Flags


class Implications:
    """They are about the relations that the user has named, or else about the reader's."""

    def __init__(self, beliefs: Beliefs) -> None:
        self.beliefs, self.patterns = beliefs, beliefs.table.patterns
        self.relations = beliefs.reading.guidance.relations or beliefs.relations
        index = self.patterns.index
        self.phrases, self.sightings, self.bounds = index.phrases, index.sightings, index.bounds
        self._odds: dict[Target, Odds] = {}

    @cached_property
    def targets(self) -> list[Target]:
        symmetric = self.beliefs.rules.symmetric
        found = [
            Target(name, turned)
            for name in self.relations
            for turned in (False, True)
            if not (turned and name in symmetric)
        ]
        return found if len(self.sightings) else []

    @cached_property
    def pattern_of(self) -> Ints:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def odds(self, target: Target) -> Odds:
        if target not in self._odds:
            reading = self.beliefs.reading
            sightings = self._mirrored if target.reversed else self.sightings
            read = reading.sentences[self.beliefs.relations.index(target.relation)]
            fits, believed = reading.fits(target.relation)[sightings], read[sightings]
            if target.relation in self.beliefs.rules.symmetric:
                believed = np.maximum(believed, read[self._mirrored])
            judged, is_open = self._judged(target)
            believed, sizes = believed * fits, self._sum(fits)
            doubt = np.sqrt(believed * (1 - believed)) * np.where(judged[sightings], np.float32(JUDGED), np.float32(1))
            beliefs = self._sum(believed) / (sizes + DOUBT)
            self._odds[target] = Odds(sizes, beliefs, self._sum(doubt), is_open & (sizes > 0))
        return self._odds[target]

    def centres(self, numbers: Ints) -> Floats:
        """Where the sentences of these patterns lie in the default model's space."""
        counts = np.minimum(np.diff(self.bounds)[numbers], 8)
        starts = np.cumsum(counts) - counts
        sightings = self.sightings[np.repeat(self.bounds[numbers] - starts, counts) + np.arange(counts.sum())]
        sums = np.add.reduceat(self.beliefs.reading.corpus.of_sightings(sightings), starts)
        return sums / counts[:, None].astype(np.float32)

    def _judged(self, target: Target) -> tuple[Flags, Flags]:
        """The sightings that a rule or an answer speaks of, and the patterns that none has named."""
        guidance, either_way = self.beliefs.reading.guidance, target.relation in self.beliefs.rules.symmetric
        judged, is_open = np.zeros(2 * len(self.beliefs.table), bool), np.ones(len(self.phrases), bool)
        for reason in (one for one in guidance.reasons if one.conclusion.name == target.relation):
            judged[guidance.sightings(reason)] = True
            for column, backward in reason.premises:
                number = self.patterns.number(column.name) if column.phrase else None
                if number is not None and (backward == target.reversed or either_way):
                    is_open[number] = False
        return judged, is_open

    @cached_property
    def _mirrored(self) -> Ints:
        return self.beliefs.table.mirror(self.sightings)

    def _sum(self, values: Floats | Flags) -> Floats:
        return np.add.reduceat(values, self.bounds[:-1], dtype=np.float32)
