"""The user's rules and answers, sorted by how a model takes them in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from relwhy.beliefs.questions import Verdict
from relwhy.beliefs.table import Table
from relwhy.logic import Atom, Column, Constant, Implies, Not, Rule, RuleSet, Variable, X, Y
from relwhy.logic.clauses import cases
from relwhy.logic.effects import effects
from relwhy.logic.formulae import atoms
from relwhy.logic.pairs import Ints
from relwhy.text.phrases import phrase_key, variables_in

DEFINITION = 0.9  # How often a description such as "X was born in Y" holds when read as a rule.


@dataclass(frozen=True, slots=True)
class Reason:
    """Of the sentences that show any of the premises, the share for which the conclusion holds.

    Each premise is a phrase or a path, and whether the conclusion runs from its Y to its X.
    """

    premises: tuple[tuple[Column, bool], ...]
    conclusion: Column
    share: float
    weight: float = 1.0
    answered: bool = False


class Guidance:
    """`reasons` speak of single sentences, `facts` of single pairs, and `formulae` are all the other rules.

    `rules` has the file's rules and the answers as one set, for explanations. An answer on a rule overrules it.
    """

    def __init__(self, table: Table, stated: RuleSet, verdicts: Iterable[Verdict] = ()) -> None:
        self.table, self.stated, self.verdicts = table, stated, tuple(verdicts)
        self.symmetric = stated.symmetric
        self.declarations = {declaration.name: declaration for declaration in stated.declarations}
        self.searched = {column for column in stated.columns if column.phrase}
        self.reasons: list[Reason] = []
        self.facts: dict[str, dict[tuple[str, str], tuple[float, float]]] = {}
        answers = [(verdict.rule, verdict.weight) for verdict in self.verdicts]
        judged = {rule.formula for rule, _ in answers}
        written = [rule for rule in (*stated.rules, *self._definitions()) if rule.formula not in judged]

        formulae = []
        for rule, weight in answers:
            match rule.formula:
                case Atom(Column(relation, False), Constant(subject), Constant(object_)):
                    self.facts.setdefault(relation, {})[subject, object_] = rule.weight, weight
                case _ if found := self._reasons(rule):
                    self.reasons += [replace(reason, weight=weight, answered=True) for reason in found]
                    formulae += [rule] if rule.weight > 0.5 and found[0].conclusion.phrase else []
                case _ if rule.weight > 0.5:
                    formulae.append(rule)
        overruled = {key for reason in self.reasons for key in _keys(reason)}
        concluded = {atom.column for rule in (*written, *formulae) for atom in rule.concluded if atom.column.phrase}
        for rule in written:
            found = self._reasons(rule)
            self.reasons += [part for reason in found for part in _parts(reason) if overruled.isdisjoint(_keys(part))]
            if not found or rule.forbidden or concluded & {atom.column for atom in atoms(rule.formula)}:
                formulae.append(rule)
        self.formulae = RuleSet(tuple(formulae), stated.declarations)
        kept = [rule for rule in stated.rules if rule.formula not in judged]
        self.rules = RuleSet((*kept, *filter(None, (_as_rule(rule) for rule, _ in answers))), stated.declarations)

    @cached_property
    def relations(self) -> list[str]:
        """Those that the user has said anything about, in rules, answers or known facts."""
        columns = [*self.stated.columns, *self.formulae.columns, *(reason.conclusion for reason in self.reasons)]
        names = [column.name for column in columns if not self.is_text(column)]
        return list(dict.fromkeys([*names, *self.table.known, *self.facts]))

    def about(self, relation: str) -> list[Reason]:
        return [reason for reason in self.reasons if reason.conclusion.name == relation]

    @staticmethod
    def is_text(column: Column) -> bool:
        return column.phrase or column.name.startswith("path#")

    def shown(self, column: Column) -> Ints:
        """A rule's phrase is searched for in the sentences; a question's stands for the pattern that it names."""
        patterns = self.table.patterns
        return (
            patterns.shown(column.name, searched=column in self.searched)
            if column.phrase
            else patterns.path(column.name)
        )

    def sightings(self, reason: Reason) -> Ints:
        found = [self.table.mirror(self.shown(c)) if backward else self.shown(c) for c, backward in reason.premises]
        return np.unique(np.concatenate(found))

    def _definitions(self) -> list[Rule]:
        rules = []
        for declared in self.stated.declarations:
            if is_phrase(declared.description or ""):
                phrase = Column(declared.description or "", phrase=True)
                self.searched.add(phrase)
                rules.append(Rule(Implies(Atom(phrase), Atom(Column(declared.name))), DEFINITION))
        return rules

    def _reasons(self, rule: Rule) -> list[Reason]:
        """The rule as reasons, if each way to meet its premise is one phrase about the pair that it concludes."""
        found = []
        for effect in effects(rule):
            pair, premises = (effect.atom.subject, effect.atom.object), []
            for case in cases(effect.condition):
                match case:
                    case [(Atom(column, Variable() as x, Variable() as y), True)] if self.is_text(column):
                        premises += [(column, (x, y) != pair)] if pair in ((x, y), (y, x)) and x != y else []
            if not premises or len(premises) < len(cases(effect.condition)):
                return []
            found.append(Reason(tuple(premises), effect.atom.column, rule.weight if effect.holds else 1 - rule.weight))
        return found


def is_phrase(description: str) -> bool:
    return sorted(variable[0] for variable in variables_in(description)) == [X.name, Y.name]


def _parts(reason: Reason) -> Sequence[Reason]:
    return [replace(reason, premises=(premise,)) for premise in reason.premises]


def _keys(reason: Reason) -> list[tuple[str, bool, Column]]:
    return [
        (phrase_key(c.name) if c.phrase else c.name, backward, reason.conclusion) for c, backward in reason.premises
    ]


def _as_rule(answer: Rule) -> Rule | None:
    """A yes is a weighted rule. A no on a fact forbids it, but a no on an implication only leaves it out."""
    if answer.weight > 0.5:
        return answer
    return (
        Rule(Not(answer.formula), 1 - answer.weight)
        if isinstance(answer.formula, Atom) and answer.weight < 0.5
        else None
    )
