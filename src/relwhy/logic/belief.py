"""Belief in a formula, as Singh defines it. Only `1 - p` and `p * q` are used, so tensors stay differentiable."""

import math
from collections.abc import Callable
from typing import Any, TypeVar, cast

from relwhy.logic.formulae import And, Atom, Distinct, Formula, Implies, Not, Or

Values = TypeVar("Values")


def belief(formula: Formula, leaf: Callable[[Atom | Distinct], Values]) -> Values:
    """The belief in a formula, given that in each leaf: numbers, or arrays or tensors with one per grounding."""

    def recurse(formula: Formula) -> Any:
        match formula:
            case Not(part):
                return 1 - recurse(part)
            case And(parts):
                return math.prod(map(recurse, parts))
            case Or(parts):
                return recurse(Not(And(tuple(map(Not, parts)))))
            case Implies(premise, conclusion):
                return recurse(Not(And((premise, Not(conclusion)))))
            case _:
                return leaf(formula)

    return cast(Values, recurse(formula))
