"""Grounding by sparse joins over the pairs where a premise may hold, never over all entities."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from relwhy.errors import InputError
from relwhy.logic.belief import Values, belief
from relwhy.logic.clauses import Case, cases
from relwhy.logic.formulae import Atom, Column, Constant, Distinct, Formula, Implies, Not, Term, terms, variables
from relwhy.logic.model import Model
from relwhy.logic.pairs import NO_PAIRS, Floats, Ints, Pairs, flip, locate, pack, unpack
from relwhy.logic.rules import TRUE, Rule

MAX_GROUNDINGS = 10_000_000


class TooManyGroundings(InputError):
    pass


@dataclass(frozen=True, slots=True)
class Groundings:
    """Ways to fill in a rule: for each of its terms, the entity that it stands for in each grounding."""

    entities: Mapping[Term, Ints]

    def __len__(self) -> int:
        return next(map(len, self.entities.values()), 1)

    def __getitem__(self, chosen: Any) -> "Groundings":
        return Groundings({term: numbers[chosen] for term, numbers in self.entities.items()})

    def pairs(self, leaf: Atom | Distinct) -> Pairs:
        return pack(self.entities[leaf.subject], self.entities[leaf.object])

    def one(self, position: int) -> dict[Term, int]:
        return {term: int(numbers[position]) for term, numbers in self.entities.items()}

    def belief(
        self, formula: Formula, holds: Callable[[Column, Pairs], Values], convert: Callable[[Floats], Any] = np.asarray
    ) -> Values:
        """The belief in the formula at each grounding. If `holds` gives tensors, `convert` is `torch.as_tensor`."""

        def leaf(leaf: Atom | Distinct) -> Any:
            if isinstance(leaf, Atom):
                return holds(leaf.column, self.pairs(leaf))
            return convert((self.entities[leaf.subject] != self.entities[leaf.object]).astype(np.float32))

        values: Values = belief(formula, leaf) * convert(np.ones(len(self), np.float32))
        return values


def ground(rule: Rule, model: Model, start: Groundings | None = None) -> Groundings:
    """Each grounding whose premise may hold, once. `start` fixes some of the variables.

    A variable that the premise leaves open ranges over the pairs for which the negated conclusion may hold.
    """
    everything = terms(rule.formula)
    constants = [term for term in everything if isinstance(term, Constant)]
    start = Groundings({}) if start is None else start
    if any(constant.name not in model.entities.numbers for constant in constants):
        return Groundings(dict.fromkeys([*everything, *start.entities], NO_PAIRS))
    fixed: dict[Term, Ints] = {term: np.full(len(start), model.entities.numbers[term.name]) for term in constants}
    start = Groundings({**start.entities, **fixed})
    try:
        found = []
        for case, breach in plans(rule):
            found.append(_satisfy(case, breach, start, model))
            _limit(sum(map(len, found)))
    except TooManyGroundings as error:
        place = f"The rule on line {rule.line}" if rule.line else "The rule"
        raise TooManyGroundings(f"{place}, {rule}, {error}") from None
    return _merge(found)


def matches(formula: Formula, model: Model, start: Groundings | None = None) -> tuple[Groundings, Floats]:
    """Where a formula may hold, and the belief in it there."""
    groundings = ground(Rule(Implies(formula, TRUE)), model, start)
    return groundings, groundings.belief(formula, model.holds)


def plans(rule: Rule) -> list[tuple[Case, Case]]:
    """Each case of the premise, with each way to break the conclusion if the case leaves variables open."""
    needed = set(variables(rule.formula))
    return [
        (case, breach)
        for case in cases(rule.premise)
        for breach in ([()] if needed <= bound_by(case, True) else cases(Not(rule.conclusion)) or [()])
    ]


def bound_by(case: Case, *signs: bool) -> set[Term]:
    return {term for leaf, sign in case if sign in signs and isinstance(leaf, Atom) for term in terms(leaf)}


def _satisfy(case: Case, breach: Case, found: Groundings, model: Model) -> Groundings:
    joins = [(leaf, model.pairs(leaf.column)) for leaf, sign in case + breach if sign and isinstance(leaf, Atom)]
    # An atom that is only denied holds nearly everywhere, so it ranges over the pairs that the model knows.
    for leaf, _ in case:
        if isinstance(leaf, Atom) and not set(terms(leaf)) <= bound_by(case + breach, True) | set(found.entities):
            joins.append((leaf, model.rows))
    while joins:
        joins.sort(key=lambda join: (_open_terms(join[0], found), len(join[1])))
        found = _join(found, *joins.pop(0))
    for leaf, sign in case + breach:
        if isinstance(leaf, Distinct):
            found = found[(found.entities[leaf.subject] != found.entities[leaf.object]) == sign]
    return found


def _open_terms(atom: Atom, found: Groundings) -> int:
    return (atom.subject not in found.entities) + (atom.object not in found.entities)


def _join(found: Groundings, atom: Atom, pairs: Pairs) -> Groundings:
    known, new = atom.subject, atom.object
    if not _open_terms(atom, found):
        return found[locate(pairs, found.pairs(atom)) >= 0]
    if new in found.entities:
        known, new, pairs = new, known, np.sort(flip(pairs))
    if known == new:
        pairs = pairs[pairs == flip(pairs)]
    if known in found.entities:
        first, last = (np.searchsorted(pairs, pack(found.entities[known] + step, 0)) for step in (0, 1))
    else:
        first, last = np.zeros(len(found), np.int64), np.full(len(found), len(pairs))
    counts = last - first
    _limit(int(counts.sum()))
    subjects, objects = unpack(pairs[np.repeat(last - np.cumsum(counts), counts) + np.arange(counts.sum())])
    return Groundings({**found[np.repeat(np.arange(len(found)), counts)].entities, known: subjects, new: objects})


def _limit(count: int) -> None:
    if count > MAX_GROUNDINGS:
        raise TooManyGroundings(
            f"needs {count:,} groundings, and the limit is {MAX_GROUNDINGS:,}. "
            "Link its parts by shared variables, or narrow its premise."
        )


def _merge(found: list[Groundings]) -> Groundings:
    names = list(found[0].entities)
    if len(found) == 1 or not names:
        return found[0]
    numbers = np.concatenate([np.stack([part.entities[name] for name in names]) for part in found], axis=1)
    numbers = numbers[:, np.lexsort(numbers)]
    return Groundings(dict(zip(names, numbers[:, np.diff(numbers, prepend=-1).any(axis=0)], strict=True)))
