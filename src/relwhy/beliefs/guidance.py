"""The user's rules and answers, sorted by how a model takes them in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from relwhy.beliefs.definitions import definitions_of, described
from relwhy.beliefs.patterns import x_first
from relwhy.beliefs.questions import Verdict
from relwhy.beliefs.table import Table
from relwhy.logic import Atom, Column, Constant, Formula, Implies, Not, Or, Rule, RuleSet, Variable
from relwhy.logic.clauses import Case, cases, formula_of
from relwhy.logic.effects import effects
from relwhy.logic.formulae import atoms, leaves, variables
from relwhy.logic.pairs import Ints
from relwhy.text.phrases import phrase_key

FIRM = 0.85  # From here up an answer is a plain yes, and as far from 1 a plain no.
UNSURE = 0.1  # An answer this near the middle changes nothing.


@dataclass(frozen=True, slots=True)
class Reason:
    """Of the sentences that show any of the premises, the share for which the conclusion holds.

    Each premise is a phrase or a path, and whether the conclusion runs from its Y to its X.
    A reason that `binds` is a rule: it holds whatever the model makes of the sentence.
    """

    premises: tuple[tuple[Column, bool], ...]
    conclusion: Column
    share: float
    binds: bool
    weight: float = 1.0
    answered: bool = False


class Guidance:
    """`reasons` speak of single sentences, `facts` of single pairs, and `formulae` are all the other rules.

    `rules` has the file's rules and the answers as one set, for explanations. An answer on a rule overrules it.
    """

    def __init__(self, table: Table, stated: RuleSet, verdicts: Iterable[Verdict] = ()) -> None:
        self.table, self.stated, self.verdicts, self.symmetric = table, stated, tuple(verdicts), stated.symmetric
        exemplified = {*table.known, *table.claims, *(a.column.name for rule in stated.rules for a in rule.concluded)}
        self.declarations = {one.name: described(one, one.name in exemplified) for one in stated.declarations}
        definitions = [rule for declared in self.declarations.values() for rule in definitions_of(declared)]
        self.phrases = [column for column in RuleSet((*stated.rules, *definitions)).columns if column.phrase]
        self._searched = {phrase_key(x_first(column.name)[0]) for column in self.phrases}

        self.reasons: list[Reason] = []
        self.facts: dict[str, dict[tuple[str, str], tuple[float, float]]] = {}
        formulae = [rule for verdict in self.verdicts for rule in self._take(verdict)]
        answers = [verdict.rule for verdict in self.verdicts]
        doubted = (rule for rule in answers if rule.weight < FIRM and abs(rule.weight - 0.5) > UNSURE)
        overruled = {_shape(case, rule) for rule in doubted for case in cases(rule.premise)}
        kept = list(_without(stated.rules, overruled))
        concluded = {atom.column for rule in (*kept, *formulae) for atom in rule.concluded if atom.column.phrase}
        for rule in (*kept, *_without(definitions, overruled)):
            found = _reasons(rule)
            self.reasons += found
            if not found or rule.forbidden or concluded & {atom.column for atom in atoms(rule.formula)}:
                formulae.append(rule)
        self.formulae = RuleSet(tuple(formulae), stated.declarations)
        self.rules = RuleSet((*kept, *filter(None, map(_as_rule, answers))), tuple(self.declarations.values()))

    @cached_property
    def relations(self) -> list[str]:
        """Those that the user has said anything about, but for the reader's labels that are only premises."""
        columns = [
            *self.stated.columns,
            *self.formulae.columns,
            *(one.conclusion for one in self.reasons if one.weight),
        ]
        rules = (*self.stated.rules, *self.formulae.rules)
        spoken_of = {atom.column.name for rule in rules for atom in atoms(rule.conclusion)}
        spoken_of |= {*self.declarations, *(one.conclusion.name for one in self.reasons)}
        left_to_reader = self.table.claims.keys() - spoken_of
        names = [column.name for column in columns if not is_text(column) and column.name not in left_to_reader]
        return list(dict.fromkeys([*names, *self.table.known, *self.facts]))

    def shown(self, column: Column) -> Ints:
        """A rule's phrase is searched for in the sentences; any other stands for the pattern that it names."""
        if not column.phrase:
            return self.table.patterns.path(column.name)
        phrase, backward = x_first(column.name)
        patterns = self.table.patterns
        found = patterns.search(phrase) if phrase_key(phrase) in self._searched else patterns.column(phrase)
        return self.table.mirror(found) if backward else found

    def sightings(self, reason: Reason) -> Ints:
        found = [self.table.mirror(self.shown(c)) if backward else self.shown(c) for c, backward in reason.premises]
        return np.unique(np.concatenate(found))

    def _take(self, verdict: Verdict) -> list[Rule]:
        """Files the answer under the facts or the reasons, and returns what inference should follow of it."""
        rule = verdict.rule
        match rule.formula:
            case Atom(Column(relation, False), Constant(subject), Constant(object_)):
                if abs(verdict.belief - 0.5) > UNSURE:
                    self.facts.setdefault(relation, {})[subject, object_] = rule.weight, verdict.weight
                return []
        found = _reasons(rule)
        weight = verdict.weight if abs(verdict.belief - 0.5) > UNSURE else 0.0
        self.reasons += [replace(one, binds=one.share >= FIRM, weight=weight, answered=True) for one in found]
        return [rule] if rule.weight > 0.5 + UNSURE and (not found or found[0].conclusion.phrase) else []


def is_text(column: Column) -> bool:
    return column.phrase or column.name.startswith("path#")


def _reasons(rule: Rule) -> list[Reason]:
    """The rule as reasons, if each way to meet its premise is one phrase about the pair that it concludes."""
    found = []
    for effect in effects(rule):
        pair, premises = (effect.atom.subject, effect.atom.object), []
        for case in cases(effect.condition):
            match case:
                case [(Atom(column, Variable() as x, Variable() as y), True)] if is_text(column) and {x, y} == {*pair}:
                    premises.append((column, (x, y) != pair))
                case _:
                    return []
        share = rule.weight if effect.holds else 1 - rule.weight
        found.append(Reason(tuple(premises), effect.atom.column, share, effect.holds))
    return found


def _shape(case: Case, rule: Rule) -> tuple[object, ...]:
    """The same for one case of two rules that differ only in their letters or in their phrases' inflection."""
    formula: Formula = Implies(formula_of(case), rule.conclusion)
    letters: dict[object, int] = {variable: number for number, variable in enumerate(variables(formula))}
    shape = []
    for leaf, holds in leaves(formula):
        name = isinstance(leaf, Atom) and (phrase_key(leaf.column.name) if leaf.column.phrase else leaf.column)
        shape.append((name, holds, *(letters.get(term, term) for term in (leaf.subject, leaf.object))))
    return tuple(shape)


def _without(rules: Iterable[Rule], overruled: set[tuple[object, ...]]) -> Iterator[Rule]:
    for rule in rules:
        ways = cases(rule.premise) if overruled else []
        left = [formula_of(case) for case in ways if _shape(case, rule) not in overruled]
        if len(left) == len(ways):
            yield rule
        elif left:
            yield replace(rule, formula=Implies(Or(tuple(left)), rule.conclusion))


def _as_rule(answer: Rule) -> Rule | None:
    """A yes is a weighted rule. A no on a fact forbids it, but a no on an implication only leaves it out."""
    if answer.weight > 0.5 + UNSURE:
        return answer
    denied = isinstance(answer.formula, Atom) and answer.weight < 0.5 - UNSURE
    return Rule(Not(answer.formula), 1 - answer.weight) if denied else None
