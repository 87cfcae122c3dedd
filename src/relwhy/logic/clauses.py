"""A formula as the ways in which it can hold, and the limits that keep a rule small enough to ground."""

from collections.abc import Iterable
from itertools import chain, product
from math import prod

from relwhy.errors import InputError
from relwhy.logic.formulae import And, Atom, Distinct, Formula, Implies, Not, Or

MAX_CASES = 256

Literal = tuple[Atom | Distinct, bool]
Case = tuple[Literal, ...]


def cases(formula: Formula, holds: bool = True) -> list[Case]:
    """The disjunctive normal form: the formula has the value `holds` when all the literals of some case are met."""
    match formula:
        case Not(part):
            return cases(part, not holds)
        case Implies(premise, conclusion):
            return cases(Or((Not(premise), conclusion)), holds)
        case And(parts) | Or(parts):
            choices = [cases(part, holds) for part in parts]
            if isinstance(formula, And) != holds:
                return list(chain(*choices))
            if prod(map(len, choices)) > MAX_CASES:
                raise InputError(f"this rule multiplies out to over {MAX_CASES} cases. Split it into several rules.")
            return [tuple(dict.fromkeys(chain(*choice))) for choice in product(*choices)]
        case _:
            return [((formula, holds),)]


def formula_of(case: Iterable[Literal]) -> Formula:
    return And(tuple(leaf if holds else Not(leaf) for leaf, holds in case))
