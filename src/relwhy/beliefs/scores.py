"""A belief in every relation for every row, and what the rules then make of it."""

from collections.abc import Sequence

import numpy as np

from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.guidance import Guidance, is_text
from relwhy.logic import POSSIBLE, Cells, Column, Entities, Floats, Pairs, infer
from relwhy.logic.pairs import NO_PAIRS, flip, locate, union

SHOWN = 0.97  # The belief that a phrase holds for a pair that a sentence shows it for.


class Scores:
    """A model for `logic`. `values` has a row for each relation; a phrase holds where it was shown or concluded."""

    def __init__(
        self, guidance: Guidance, entities: Entities, relations: Sequence[str], rows: Pairs, values: Vectors
    ) -> None:
        self.guidance, self.entities, self.relations, self.rows, self.values = (
            guidance,
            entities,
            relations,
            rows,
            values,
        )
        self.numbers = {Column(relation): number for number, relation in enumerate(relations)}
        self._possible: dict[Column, Pairs] = {}

    @classmethod
    def pooled(cls, guidance: Guidance, relations: Sequence[str], sentences: Vectors) -> "Scores":
        """Each pair is believed as far as its best sentence is. Weak sentences do not add up to a fact."""
        table = guidance.table
        values = np.zeros((len(relations), len(table.rows)), np.float32)
        (first, first_rows), (later, later_rows) = table.pooling
        for pooled, single in zip(values, sentences, strict=True):
            pooled[first_rows] = single[first]
            np.maximum.at(pooled, later_rows, single[later])
        return cls(guidance, entities_of(guidance), relations, table.rows, values)

    def holds(self, column: Column, pairs: Pairs) -> Floats:
        if column not in self.numbers:
            return SHOWN * (locate(self.pairs(column), pairs) >= 0)
        rows = locate(self.rows, pairs)
        return np.where(rows >= 0, self.values[self.numbers[column], rows], 0) if len(self.rows) else rows * 0.0

    def pairs(self, column: Column) -> Pairs:
        if column not in self._possible:
            if column in self.numbers:
                self._possible[column] = self.rows[self.values[self.numbers[column]] >= POSSIBLE]
            else:
                shown = self.guidance.shown(column) if is_text(column) else NO_PAIRS
                self._possible[column] = union([self.guidance.table.pair_of[shown]])
        return self._possible[column]

    def settle(self) -> None:
        """Follow the formulae from the beliefs. What the user gave or judged stands, before and after."""
        told = self.told()
        self.put(told)
        concluded = infer(self.guidance.formulae, self)
        self.put(concluded)
        for column in (Column(name) for name in self.guidance.symmetric):
            opposite = self.holds(column, flip(self.rows))
            np.maximum(self.values[self.numbers[column]], opposite, out=self.values[self.numbers[column]])
        self.put(told)

    def told(self) -> Cells:
        """Known facts, and answers on facts, which have the last word."""
        told = Cells(self.entities)
        for relation, pairs in self.guidance.table.known.items():
            self._tell(told, relation, pairs, np.ones(len(pairs)))
        for relation, facts in self.guidance.facts.items():
            judged = {self.entities.pair(x, y): grade for (x, y), (grade, _) in facts.items()}
            self._tell(told, relation, np.array(list(judged), np.int64), np.array(list(judged.values())))
        return told

    def _tell(self, told: Cells, relation: str, pairs: Pairs, beliefs: Floats) -> None:
        for ordered in (pairs, flip(pairs)) if relation in self.guidance.symmetric else (pairs,):
            told.put(Column(relation), ordered, beliefs)

    def put(self, cells: Cells) -> None:
        relations = {column: found for column, found in cells.cells.items() if column in self.numbers}
        places = {column: locate(self.rows, pairs) for column, (pairs, _) in relations.items()}
        if any((found < 0).any() for found in places.values()):
            rows = union([self.rows, *(pairs for pairs, _ in relations.values())])
            values = np.zeros((len(self.relations), len(rows)), np.float32)
            values[:, np.searchsorted(rows, self.rows)] = self.values
            self.rows, self.values = rows, values
            places = {column: np.searchsorted(rows, pairs) for column, (pairs, _) in relations.items()}
        for column, (_, beliefs) in relations.items():
            self.values[self.numbers[column], places[column]] = beliefs
            self._possible.pop(column, None)


def entities_of(guidance: Guidance) -> Entities:
    """The table's entities, and after them any that only rules and answers name."""
    named = [
        *guidance.formulae.constants,
        *(name for facts in guidance.facts.values() for pair in facts for name in pair),
    ]
    entities = guidance.table.entities
    return entities if all(name in entities.numbers for name in named) else Entities([*entities.names, *named])
