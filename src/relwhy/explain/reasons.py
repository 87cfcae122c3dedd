"""The single steps that lead to a cell: the user's rules, and the implications that the model believes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from relwhy.explain.chains import Source
from relwhy.explain.inquiry import Cell, Inquiry
from relwhy.logic import POSSIBLE, Atom, Column, Groundings, Pairs, X, Y, ground
from relwhy.logic.clauses import Case, cases, formula_of
from relwhy.logic.effects import Effect
from relwhy.logic.formulae import Term
from relwhy.logic.pairs import locate, unpack

SAMPLE = 200  # Pairs that stand for a premise.
FEW = 10
DOUBT = 0.2  # Imagined pairs that speak against every implication, so that a rare premise counts for less.
GROUNDINGS = 3  # Ways through other pairs that are followed, for each rule and cell.


@dataclass(frozen=True, slots=True)
class Reason:
    premise: Case
    conclusion: Atom
    entities: Mapping[Term, int]
    belief: float
    source: Source
    line: int | None = None
    support: int | None = None

    @property
    def needs(self) -> list[Cell]:
        wanted = [leaf for leaf, holds in self.premise if holds and isinstance(leaf, Atom)]
        return list(dict.fromkeys(Cell.of(atom, self.entities) for atom in wanted))

    @property
    def cell(self) -> Cell:
        return Cell.of(self.conclusion, self.entities)


def own_terms(cell: Cell) -> dict[Term, int]:
    subject, object_ = unpack(cell.pairs)
    return {X: int(subject[0]), Y: int(object_[0])}


def by_rules(inquiry: Inquiry, cell: Cell) -> Iterator[Reason]:
    for effect, start in inquiry.about(cell, holds=True):
        groundings = ground(effect.rule, inquiry.model, start)
        for case in cases(effect.condition) if len(groundings) else ():
            yield from _by_case(inquiry, effect, case, groundings)


def _by_case(inquiry: Inquiry, effect: Effect, case: Case, groundings: Groundings) -> Iterator[Reason]:
    model, rule = inquiry.model, effect.rule
    beliefs = groundings.belief(formula_of(case), model.holds)
    if not (beliefs >= POSSIBLE).any():
        return
    # No chain leads to what does not hold, so the doubt about it belongs to this step.
    absent = groundings.belief(formula_of(literal for literal in case if not literal[1]), model.holds)
    wanted = [leaf for leaf, holds in case if holds and isinstance(leaf, Atom)]
    unseen = np.zeros(len(groundings))
    for atom in wanted:
        unseen += locate(model.observed(atom.column), groundings.pairs(atom)) < 0
    source: Source = "rule" if rule.line else "symmetry" if rule in inquiry.rules.symmetries else "answer"
    for best in np.lexsort((unseen, -beliefs.round(1)))[:GROUNDINGS]:
        if beliefs[best] >= POSSIBLE:
            yield Reason(case, effect.atom, groundings.one(best), rule.weight * float(absent[best]), source, rule.line)


def by_model(inquiry: Inquiry, premise: Column, cell: Cell) -> Reason:
    """The belief that the premise implies the cell's column, per grounding where the premise holds.

    A product over all pairs would underflow, and favour premises that never occur. Here the premise's other pairs
    vote, and if they are few so does the bare premise. Pairs that share an entity with the cell have no vote, as they
    often share its sentence too. The step is never stronger than what the premise's sentences give the cell.
    """
    model, (conclusion, pair) = inquiry.model, cell
    pairs = model.observed(premise)
    subjects, objects = unpack(pairs)
    subject, object_ = own_terms(cell).values()
    if conclusion.phrase:  # People say a thing in one way at a time: a phrase that was not used is no vote against.
        belief = inquiry.given(premise, conclusion, None)
    else:
        most = inquiry.given(premise, conclusion, pair) if inquiry.shown(Cell(premise, pair)) else 1.0
        votes = model.holds(conclusion, spread(pairs[(subjects != subject) & (objects != object_)], SAMPLE)).tolist()
        if len(votes) < FEW and most >= POSSIBLE:
            votes.append(inquiry.given(premise, conclusion, None))
        belief = min(most, sum(votes) / (len(votes) + DOUBT))
    source: Source = "description" if (conclusion.name, premise.name) in inquiry.descriptions else "model"
    return Reason(((Atom(premise), True),), Atom(conclusion), own_terms(cell), belief, source, support=len(pairs))


def spread(pairs: Pairs, count: int) -> Pairs:
    return pairs if len(pairs) <= count else pairs[np.linspace(0, len(pairs) - 1, count).astype(int)]
