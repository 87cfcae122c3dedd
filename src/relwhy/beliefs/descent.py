"""Training any model on facts and formulae together, by descending the gradient of their log belief."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from relwhy.logic import Atom, Distinct, Floats, Model, Pairs, Rule, belief, ground
from relwhy.logic.formulae import Column, atoms, leaves
from relwhy.logic.pairs import Ints

# From parameters to the logit of every cell, and the function that takes a gradient back.
Forward: TypeAlias = Callable[[Floats], tuple[Floats, Callable[[Floats], Floats]]]


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(logits, -60))))


def logit(beliefs: Floats) -> Floats:
    beliefs = np.clip(beliefs, 1e-12, 1 - 1e-6)
    return np.log(beliefs / (1 - beliefs))


@dataclass(frozen=True)
class Grounded:
    """A rule at some of its groundings. Each leaf is one of the model's cells or, where that is -1, a fixed belief."""

    rule: Rule
    cells: Mapping[Atom | Distinct, Ints]
    fixed: Mapping[Atom | Distinct, Floats]

    @classmethod
    def of(
        cls, rule: Rule, model: Model, cells: Callable[[Column, Pairs], Ints], most: int, premises: bool = True
    ) -> "Grounded":
        """At `most` groundings. Without `premises`, a rule cannot be satisfied by doubting its premise."""
        groundings = ground(rule, model)
        groundings = groundings[:: 1 + len(groundings) // most]
        parts = dict.fromkeys(leaf for leaf, _ in leaves(rule.formula))
        fixed = {leaf: groundings.belief(leaf, model.holds) for leaf in parts}
        placed = {
            leaf: cells(leaf.column, groundings.pairs(leaf))
            for leaf in atoms(rule.formula if premises else rule.conclusion)
        }
        return cls(rule, {leaf: found for leaf, found in placed.items() if (found >= 0).any()}, fixed)

    def loss(self, beliefs: Floats, gradient: Floats, weight: float) -> float:
        """The negative log belief in the rule. Its gradient, with respect to the cells' logits, is added in place."""
        values: dict[Atom | Distinct, NDArray[Any]] = dict(self.fixed)
        values |= {leaf: np.where(cells >= 0, beliefs[cells], values[leaf]) for leaf, cells in self.cells.items()}
        held, weight = belief(self.rule.formula, values.__getitem__) + 1e-4, weight * self.rule.weight
        for leaf, cells in self.cells.items():
            # Belief is a polynomial in the leaves, so a tiny imaginary step gives its exact derivative.
            slope = belief(self.rule.formula, (values | {leaf: values[leaf] + 1e-9j}).__getitem__).imag * 1e9
            pull = weight * slope / held * values[leaf] * (1 - values[leaf])
            np.subtract.at(gradient, cells[cells >= 0], pull[cells >= 0])
        return -weight * float(np.log(held).sum())


@dataclass(frozen=True)
class Objective:
    """The belief that each cell should have and how much that counts, and the formulae and how much they count."""

    targets: Floats
    weights: Floats
    formulae: Sequence[Grounded] = ()
    formula_weight: float = 1.0

    def loss(self, logits: Floats) -> tuple[float, Floats]:
        beliefs = sigmoid(logits)
        gradient = self.weights * (beliefs - self.targets)
        softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
        loss = float((self.weights * (softplus - self.targets * logits)).sum(dtype=np.float64))
        return loss + sum(formula.loss(beliefs, gradient, self.formula_weight) for formula in self.formulae), gradient


def descend(forward: Forward, start: Floats, objective: Objective, steps: int, decay: float = 1.0) -> Floats:
    """The parameters that best explain the objective, under a Gaussian prior of precision `decay`."""
    from scipy.optimize import minimize

    def loss(parameters: Floats) -> tuple[float, Floats]:
        logits, backward = forward(parameters.astype(np.float32))
        value, gradient = objective.loss(logits)
        return value + decay / 2 * float(parameters @ parameters), backward(gradient) + decay * parameters

    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": steps, "maxcor": 5})
    return np.asarray(found.x, np.float32)
