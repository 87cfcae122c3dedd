"""Forward chaining: what the rules make of a model's beliefs, on new pairs too."""

from collections.abc import Iterable

import numpy as np

from relwhy.logic.cells import Cells
from relwhy.logic.effects import Effect, all_effects
from relwhy.logic.formulae import Atom, Column, leaves
from relwhy.logic.grounding import ground
from relwhy.logic.model import POSSIBLE, Model
from relwhy.logic.pairs import NO_PAIRS, Floats, Pairs, locate, union
from relwhy.logic.rules import RuleSet
from relwhy.logic.witnesses import voted

SETTLED = 1e-3


def infer(rules: RuleSet, model: Model) -> Cells:
    """The beliefs in every column that a rule concludes or forbids. What the model is certain of stands.

    The groundings that first reach a cell add up, but not past the surest of their premises, which may all have
    one source. After that only a single stronger one raises it, so that a cycle cannot talk itself into certainty.
    """
    everything = all_effects(rules)
    concluding = [effect for effect in everything if effect.holds]
    chained = _Chaining(model, everything, Cells()).run(concluding)
    ceilings = Cells()
    for column, (pairs, _, strongest) in _gather([e for e in everything if not e.holds], chained).items():
        doubted = model.holds(column, pairs) < 1
        ceilings.put(column, pairs[doubted], (chained.holds(column, pairs) * (1 - strongest))[doubted])
    if not any(len(pairs) for pairs, _ in ceilings.cells.values()):
        return chained.cells
    # Again, so that nothing rests on a forbidden cell.
    return _Chaining(model, everything, ceilings).run(concluding).cells


class _Chaining:
    """The model, overlaid with what has been concluded so far."""

    def __init__(self, model: Model, everything: list[Effect], ceilings: Cells) -> None:
        self.model, self.entities, self.ceilings = model, model.entities, ceilings
        self.cells = Cells(model.entities)
        self.reached: dict[Column, Pairs] = {}
        for column in dict.fromkeys(effect.atom.column for effect in everything):
            pairs = model.pairs(column)
            self.cells.put(column, pairs, self._capped(column, pairs, model.holds(column, pairs)))

    @property
    def rows(self) -> Pairs:
        return self.model.rows

    def holds(self, column: Column, pairs: Pairs) -> Floats:
        return (self.cells if column in self.cells.cells else self.model).holds(column, pairs)

    def pairs(self, column: Column) -> Pairs:
        return (self.cells if column in self.cells.cells else self.model).pairs(column)

    def run(self, concluding: list[Effect]) -> "_Chaining":
        """Sure rules go first, then weighted ones, and last those that ask what does not hold."""
        reads = {effect: _reads(effect) for effect in concluding}
        tiers = {effect: (any(not holds for _, holds in reads[effect]), effect.rule.weight < 1) for effect in reads}
        waiting = set(concluding)
        while waiting:
            tier = min(tiers[effect] for effect in waiting)
            due = [effect for effect in reads if effect in waiting and tiers[effect] == tier]
            raised = {(column, True) for column, found in _gather(due, self).items() if self._raise(column, *found)}
            waiting = (waiting - set(due)) | {effect for effect in reads if reads[effect] & raised}
        return self

    def _raise(self, column: Column, pairs: Pairs, together: Floats, strongest: Floats) -> bool:
        reached = self.reached.get(column, NO_PAIRS)
        self.reached[column] = union([reached, pairs])
        beliefs = self._capped(column, pairs, np.where(locate(reached, pairs) < 0, together, strongest))
        higher = beliefs > self.holds(column, pairs) + SETTLED
        self.cells.put(column, pairs[higher], beliefs[higher])
        return bool(higher.any())

    def _capped(self, column: Column, pairs: Pairs, beliefs: Floats) -> Floats:
        banned = locate(self.ceilings.pairs(column), pairs) >= 0
        return np.where(banned, np.minimum(beliefs, self.ceilings.holds(column, pairs)), beliefs)


def _reads(effect: Effect) -> set[tuple[Column, bool]]:
    return {(leaf.column, holds) for leaf, holds in leaves(effect.condition) if isinstance(leaf, Atom)}


def _gather(due: Iterable[Effect], model: Model) -> dict[Column, tuple[Pairs, Floats, Floats]]:
    """For each column: the pairs spoken of, the belief from all their groundings together, and from the strongest."""
    spoken: dict[Column, list[tuple[Pairs, Floats, Floats]]] = {}
    for effect in due:
        groundings = ground(effect.rule, model)
        strength = voted(effect, groundings, effect.strength(groundings, model))
        strong = strength >= POSSIBLE
        found = groundings.pairs(effect.atom)[strong], strength[strong], strength[strong] / effect.rule.weight
        spoken.setdefault(effect.atom.column, []).append(found)
    return {column: _by_pair(*map(np.concatenate, zip(*parts, strict=True))) for column, parts in spoken.items()}


def _by_pair(pairs: Pairs, strengths: Floats, premises: Floats) -> tuple[Pairs, Floats, Floats]:
    order = np.argsort(pairs, kind="stable")
    pairs, strengths = pairs[order], strengths[order]
    first = np.diff(pairs, prepend=-1) != 0
    starts = np.flatnonzero(first)
    surest = np.maximum.reduceat(premises[order], starts)
    together = surest * (1 - np.multiply.reduceat(1 - strengths / surest[np.cumsum(first) - 1], starts))
    return pairs[starts], together, np.maximum.reduceat(strengths, starts)
