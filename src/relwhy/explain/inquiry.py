"""What one `why` knows: the model, the rules by what they conclude, and the way to the sentences."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from relwhy.logic import Atom, Column, Constant, Groundings, Observer, RuleSet
from relwhy.logic.effects import Effect, all_effects
from relwhy.logic.formulae import Term
from relwhy.logic.pairs import locate, pack, unpack
from relwhy.records import Evidence

FindEvidence = Callable[[Column, str, str], Sequence[Evidence]]


class Cell(NamedTuple):
    column: Column
    pair: int

    @classmethod
    def of(cls, atom: Atom, entities: Mapping[Term, int]) -> "Cell":
        return cls(atom.column, int(pack(entities[atom.subject], entities[atom.object])))

    @property
    def pairs(self) -> np.ndarray:
        return np.array([self.pair])


class Inquiry:
    def __init__(self, model: Observer, rules: RuleSet, find_evidence: FindEvidence) -> None:
        self.model, self.rules = model, rules
        self.find_evidence, self.nearby, self.given = cache(find_evidence), cache(model.nearby), cache(model.given)
        self.descriptions = {(declared.name, declared.description) for declared in rules.declarations}
        self.effects: dict[Column, list[Effect]] = defaultdict(list)
        for effect in all_effects(rules):
            self.effects[effect.atom.column].append(effect)

    def belief(self, cell: Cell) -> float:
        return float(self.model.holds(cell.column, cell.pairs)[0])

    def shown(self, cell: Cell) -> bool:
        return bool(locate(self.model.observed(cell.column), cell.pairs)[0] >= 0)

    def patterns(self, pair: int) -> list[Column]:
        return [column for column in self.nearby(pair) if column.phrase and self.shown(Cell(column, pair))]

    def evidence(self, cells: Iterable[Cell]) -> tuple[Evidence, ...]:
        found: dict[tuple[str, int, str], Evidence] = {}
        for column, pair in cells:
            for evidence in self.find_evidence(column, *self.model.entities.named(pair)):
                found.setdefault((evidence.document, evidence.start, evidence.text), evidence)
        return tuple(found.values())

    def about(self, cell: Cell, holds: bool) -> list[tuple[Effect, Groundings]]:
        """The effects that could conclude the cell, or forbid it, each with the variables that the cell fixes."""
        subject, object_ = unpack(cell.pairs)
        found = []
        for effect in self.effects.get(cell.column, ()):
            fixed = [(effect.atom.subject, subject), (effect.atom.object, object_)]
            start = Groundings(dict(fixed))
            if effect.holds == holds and all(self._stands_for(term, start) == number[0] for term, number in fixed):
                found.append((effect, start))
        return found

    def _stands_for(self, term: Term, start: Groundings) -> int | None:
        return self.model.entities.numbers.get(term.name) if isinstance(term, Constant) else start.one(0)[term]
