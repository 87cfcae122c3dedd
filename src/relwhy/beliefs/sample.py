"""The sightings that the default model trains on, however large the corpus is."""

from collections.abc import Sequence

import numpy as np

from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.evidence import Evidence
from relwhy.beliefs.lessons import Lesson, Lessons
from relwhy.logic import Column, Pairs
from relwhy.logic.pairs import Ints


class Sample:
    """Both sightings of some observations. `features` has a row for each, the other arrays one for each relation."""

    def __init__(self, evidence: Evidence, lessons: Sequence[Lesson], observations: Ints) -> None:
        self._table, self._relations = table, relations = evidence.table, evidence.guidance.relations
        sightings = np.concatenate([observations, observations + len(table)])
        self._places = np.full(2 * len(table), -1)
        self._places[sightings] = np.arange(len(sightings))
        self.features = evidence.corpus.directed(observations)
        self.base, self.hints = evidence.base(relations, sightings), evidence.hints(relations, sightings)
        self.symmetric = evidence.symmetric(relations)
        has_facts = [name in table.known for name in relations]
        self.absent = np.outer(has_facts, table.absences[sightings]).astype(np.float32)
        self.lessons = Lessons.on(lessons, relations, self._places)

    def cells(self, sentences: Vectors, column: Column, pairs: Pairs) -> Ints:
        """The cell that stands for each pair in a formula: its most believed sentence in the sample, or -1."""
        found = np.full(len(pairs), -1)
        if not column.phrase and column.name in self._relations:
            row, (sightings, which) = self._relations.index(column.name), self._table.sightings(pairs)
            order = np.argsort(sentences[row, sightings])
            order = order[(self._places[sightings[order]] >= 0) & self._table.asserted[sightings[order]]]
            found[which[order]] = row * len(self.features) + self._places[sightings[order]]
        return found
