"""How each rule fares on the data."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from relwhy.explain.literal import Literally, examples_of
from relwhy.explain.names import nearest
from relwhy.logic import BELIEVED, Column, Formula, Groundings, Model, Observer, Or, Pairs, Rule, RuleSet, Variable
from relwhy.logic.clauses import cases, formula_of
from relwhy.logic.effects import all_effects, effects
from relwhy.logic.formulae import atoms, variables
from relwhy.logic.grounding import bound_by, ground, matches
from relwhy.logic.pairs import locate, union

_CASE = Variable("")  # Carries each covered case's position through the joins.


@dataclass(frozen=True, slots=True)
class Unmatched:
    """A phrase or relation of a premise that holds nowhere, and the nearest ones that do, in rule syntax."""

    name: str
    nearest: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RuleReport:
    """`coverage` counts the cases whose premise holds, and `belief` is the mean belief in the rule over them.

    In a conflict, the conclusion is not believed, or another rule says the opposite.
    """

    rule: str
    line: int | None
    coverage: int
    conflicts: int
    belief: float | None
    examples: tuple[dict[str, str], ...] = ()
    conflict_examples: tuple[dict[str, str], ...] = ()
    unmatched: tuple[Unmatched, ...] = ()


def report_rules(model: Observer, rules: RuleSet) -> list[RuleReport]:
    literally = Literally(model)
    said = _said(literally, rules)
    return [_report(literally, rule, said) for rule in rules.rules]


def _said(model: Model, rules: RuleSet) -> dict[tuple[Column, bool], Pairs]:
    """The pairs that some rule speaks for, and against, in each column."""
    said = defaultdict(list)
    for effect in (effect for effect in all_effects(rules) if not effect.rivals):
        if effect.rule not in rules.symmetries:
            said[effect.atom.column, effect.holds].append(effect.reach(model))
    return {key: union(pairs) for key, pairs in said.items()}


def _report(model: Literally, rule: Rule, said: dict[tuple[Column, bool], Pairs]) -> RuleReport:
    covered, beliefs = matches(_trigger(rule), model)
    counted = beliefs >= BELIEVED
    by_phrases = {atom.column.phrase for atom in atoms(rule.premise)} == {True}
    for atom in rule.concluded if by_phrases else ():
        if {atom.subject, atom.object} <= covered.entities.keys():
            counted &= np.isin(covered.pairs(atom), model.model.typed(atom.column, covered.pairs(atom)))
    covered, coverage = covered[counted], int(counted.sum())
    unmatched = tuple(
        Unmatched(str(column), tuple(map(str, nearest(column, model.model.columns))))
        for column in dict.fromkeys(atom.column for atom in atoms(rule.premise))
        if not len(model.pairs(column))
    )
    if not coverage:
        return RuleReport(str(rule), rule.line, 0, 0, None, unmatched=unmatched)
    groundings = ground(rule, model, Groundings({**covered.entities, _CASE: np.arange(coverage)}))
    groundings = groundings[groundings.belief(rule.premise, model.holds) >= BELIEVED]
    held = groundings.belief(rule.conclusion, model.model.holds)
    conflict = held < BELIEVED
    for effect in effects(rule):
        if (opposed := said.get((effect.atom.column, not effect.holds))) is not None and not effect.rivals:
            conflict |= locate(opposed, groundings.pairs(effect.atom)) >= 0
    per_case = np.ones(coverage)
    np.multiply.at(per_case, groundings.entities[_CASE], held)
    conflicts = len(union([groundings.entities[_CASE][conflict]]))
    examples, against = examples_of(covered, model.entities), examples_of(groundings[conflict], model.entities)
    return RuleReport(
        str(rule), rule.line, coverage, conflicts, round(float(per_case.mean()), 4), examples, against, unmatched
    )


def _trigger(rule: Rule) -> Formula:
    """The premise without what only the conclusion binds: `spouse(X, Y) & Y != Z` covers each marriage."""
    options = cases(rule.premise)
    bound = set.intersection(*(bound_by(case, True, False) for case in options))
    if bound >= set(variables(rule.premise)):
        return rule.premise
    return Or(tuple(formula_of(part for part in case if bound >= set(variables(part[0]))) for case in options))
