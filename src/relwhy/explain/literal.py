"""A view of a model for counting: a phrase holds where it occurs, and not where a paraphrase does."""

from dataclasses import dataclass

import numpy as np

from relwhy.logic import Column, Entities, Floats, Groundings, Observer, Pairs, Variable
from relwhy.logic.pairs import locate

EXAMPLES = 3


@dataclass(frozen=True)
class Literally:
    model: Observer

    @property
    def entities(self) -> Entities:
        return self.model.entities

    @property
    def rows(self) -> Pairs:
        return self.model.rows

    def pairs(self, column: Column) -> Pairs:
        return self.model.observed(column) if column.phrase else self.model.pairs(column)

    def holds(self, column: Column, pairs: Pairs) -> Floats:
        if column.phrase:
            return (locate(self.pairs(column), pairs) >= 0).astype(np.float32)
        return self.model.holds(column, pairs)


def examples_of(groundings: Groundings, entities: Entities) -> tuple[dict[str, str], ...]:
    """A few groundings from all over, each as the entity that every variable stands for."""
    chosen = np.linspace(0, len(groundings) - 1, min(EXAMPLES, len(groundings))).astype(int)
    letters = sorted(term.name for term in groundings.entities if isinstance(term, Variable) and term.name)
    examples = (groundings.one(position) for position in chosen if letters)
    return tuple({letter: entities.names[example[Variable(letter)]] for letter in letters} for example in examples)
