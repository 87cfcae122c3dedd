"""A rule may call an entity by any of its names, as a command may."""

from collections.abc import Mapping
from dataclasses import replace

from relwhy.errors import InputError
from relwhy.logic import And, Constant, Formula, Implies, Not, Or, RuleSet
from relwhy.logic.formulae import Term
from relwhy.project.corpus import Corpus


def identified(stated: RuleSet, corpus: Corpus) -> RuleSet:
    """A name that means no entity, or several, stands for itself."""
    meanings = {name: corpus.identities(name) for name in stated.constants}
    new: dict[Term, Term] = {Constant(name): Constant(*meant) for name, meant in meanings.items() if len(meant) == 1}
    return replace(stated, rules=tuple(replace(rule, formula=_with(rule.formula, new)) for rule in stated.rules))


def check(stated: RuleSet, corpus: Corpus, source: str) -> None:
    for rule in stated.rules:
        for name in filter(corpus.identities, RuleSet((rule,)).constants):
            try:
                corpus.identity(name)
            except InputError as error:
                raise InputError(f"{source}, line {rule.line}: {error}") from None


def _with(formula: Formula, new: Mapping[Term, Term]) -> Formula:
    match formula:
        case Not(part):
            return Not(_with(part, new))
        case And(parts) | Or(parts):
            return type(formula)(tuple(_with(part, new) for part in parts))
        case Implies(premise, conclusion):
            return Implies(_with(premise, new), _with(conclusion, new))
        case _:
            subject, object_ = (new.get(term, term) for term in (formula.subject, formula.object))
            return replace(formula, subject=subject, object=object_)
