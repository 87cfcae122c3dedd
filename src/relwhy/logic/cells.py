"""The plainest model: it believes what it was told, and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from relwhy.logic.formulae import Column
from relwhy.logic.pairs import NO_PAIRS, Entities, Floats, Pairs, locate, union


@dataclass
class Cells:
    """For each column, its sorted pairs and the belief in each."""

    entities: Entities = field(default_factory=Entities)
    cells: dict[Column, tuple[Pairs, Floats]] = field(default_factory=dict)

    @classmethod
    def of(cls, beliefs: Iterable[tuple[Column, str, str, float]]) -> "Cells":
        entities = Entities()
        columns: dict[Column, dict[int, float]] = {}
        for column, subject, object_, belief in beliefs:
            entities.add(subject)
            entities.add(object_)
            columns.setdefault(column, {})[entities.pair(subject, object_)] = belief
        model = cls(entities)
        for column, values in columns.items():
            model.put(column, np.array(list(values)), np.array(list(values.values()), float))
        return model

    def put(self, column: Column, pairs: Pairs, beliefs: Floats) -> None:
        """Set the belief in these pairs, which are all different."""
        merged = union([self.pairs(column), pairs])
        values = self.holds(column, merged)
        values[np.searchsorted(merged, pairs)] = beliefs
        self.cells[column] = merged, values

    @property
    def rows(self) -> Pairs:
        return union(pairs for pairs, _ in self.cells.values())

    def pairs(self, column: Column) -> Pairs:
        return self.cells[column][0] if column in self.cells else NO_PAIRS

    def holds(self, column: Column, pairs: Pairs) -> Floats:
        if not len(self.pairs(column)):
            return np.zeros(len(pairs))
        known, beliefs = self.cells[column]
        positions = locate(known, pairs)
        return np.where(positions >= 0, beliefs[positions], 0.0)
