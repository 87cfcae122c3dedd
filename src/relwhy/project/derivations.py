"""What each inferred fact rests on. All are traced at once, so that a long list of facts needs no search for each."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from relwhy.beliefs import Beliefs
from relwhy.beliefs.fit import STATUSES
from relwhy.logic import Atom, Column, Floats, ground
from relwhy.logic.clauses import cases, formula_of
from relwhy.logic.effects import Effect, all_effects
from relwhy.logic.formulae import atoms
from relwhy.logic.pairs import Ints, locate

Cell = tuple[Column, int]

CONFIRMED = 0.125  # Low, so that a fact which a user has confirmed keeps the premises that led to it.


class _Steps(NamedTuple):
    """The groundings of one case of a rule, by the numbers of their cells. `premises` has a row for each atom."""

    conclusions: Ints
    premises: Ints
    weights: Floats


class Derivations:
    """A cell keeps the step that gives it the most, and only a stronger one replaces it. So none is circular."""

    def __init__(self, beliefs: Beliefs) -> None:
        self._beliefs, self._view = beliefs, beliefs.view
        effects = [effect for effect in all_effects(beliefs.reading.guidance.formulae) if effect.holds]
        self._columns = list(dict.fromkeys(atom.column for effect in effects for atom in atoms(effect.rule.formula)))
        self._starts = np.cumsum([0, *(len(self._view.pairs(column)) for column in self._columns)])
        self._steps = [steps for effect in effects for steps in self._steps_of(effect)]
        self._chosen = np.full((self._starts[-1], 2), -1)
        self._choose(np.concatenate([np.zeros(0), *map(self._own_strengths, self._columns)]))

    def premises(self, column: Column, pair: int) -> list[Cell]:
        """The cells that a cell follows from, and those that they follow from, in the order of the rules' premises."""
        if column not in self._columns or (goal := int(self._numbers(column, np.array([pair]))[0])) < 0:
            return []
        found, seen, waiting = [], {goal}, self._parts(goal)
        while waiting:
            if (number := waiting.pop()) not in seen:
                seen.add(number)
                found.append(self._cell(number))
                waiting += self._parts(number)
        return found

    def _parts(self, number: int) -> list[int]:
        steps, grounding = self._chosen[number]
        return self._steps[steps].premises[::-1, grounding].tolist() if steps >= 0 else []

    def _numbers(self, column: Column, pairs: Ints) -> Ints:
        """Cells are numbered column by column; one that cannot hold has -1."""
        places = locate(self._view.pairs(column), pairs)
        return np.where(places >= 0, places + self._starts[self._columns.index(column)], -1)

    def _cell(self, number: int) -> Cell:
        at = int(np.searchsorted(self._starts, number, "right")) - 1
        return self._columns[at], int(self._view.pairs(self._columns[at])[number - self._starts[at]])

    def _steps_of(self, effect: Effect) -> Iterator[_Steps]:
        groundings = ground(effect.rule, self._view)
        for case in cases(effect.condition):
            needed = [literal for literal in case if literal[1] and isinstance(literal[0], Atom)]
            rest = formula_of(literal for literal in case if literal not in needed)
            weights = effect.rule.weight * groundings.belief(rest, self._view.holds)
            cells = [effect.atom, *atoms(formula_of(needed))]
            numbers = np.array([self._numbers(atom.column, groundings.pairs(atom)) for atom in cells])
            possible = (numbers >= 0).all(axis=0)
            yield _Steps(numbers[0, possible], numbers[1:, possible], weights[possible])

    def _own_strengths(self, column: Column) -> Floats:
        """What each cell has without the rules."""
        pairs = self._view.pairs(column)
        if column.phrase or column.name not in self._beliefs.relations:
            return (locate(self._view.observed(column), pairs) >= 0).astype(float)
        statuses = self._beliefs.statuses(column.name)[locate(self._beliefs.rows, pairs)]
        lacking = [statuses == STATUSES.index(status) for status in ("inferred", "confirmed")]
        return np.select(lacking, [0, CONFIRMED], self._view.holds(column, pairs))

    def _choose(self, strengths: Floats) -> None:
        unsettled, raised = strengths <= CONFIRMED, True
        while raised:
            raised = False
            for number, (conclusions, premises, weights) in enumerate(self._steps):
                offers = weights * strengths[premises].prod(axis=0)
                better = np.flatnonzero((offers > strengths[conclusions]) & unsettled[conclusions])
                np.maximum.at(strengths, conclusions[better], offers[better])
                best = better[offers[better] == strengths[conclusions[better]]]
                self._chosen[conclusions[best]] = np.column_stack([np.full_like(best, number), best])
                raised |= bool(len(best))
