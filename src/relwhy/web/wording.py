"""The steps of a chain in plain words."""

from collections.abc import Mapping

from relwhy.explain import Explanation, Step
from relwhy.logic import And, Atom, Distinct, Formula, Implies, Not, Or, parse_rule
from relwhy.logic.formulae import LETTER, atoms

_STARTS = {"given": "It was given as known", "reader": "The reader found it in a sentence"}


def wording_of(explanation: Explanation) -> Mapping[str, str]:
    """For each premise and conclusion. Entities keep their letters, since a step is judged as a general rule."""
    wording = {}
    for step in (step for chain in explanation.chains for step in chain.steps):
        wording[step.premise] = _in_words(step.rule.premise) if step.rule else _STARTS[step.premise]
        wording[step.conclusion] = _in_words(concluded(step))
    return wording


def concluded(step: Step) -> Atom:
    """A formula with variables only parses as a part of a rule."""
    return atoms(parse_rule(f"{step.conclusion} => {step.conclusion}").formula)[0]


def _in_words(formula: Formula) -> str:
    match formula:
        case Atom(column, subject, object_) if column.phrase:
            names = {"X": subject.name, "Y": object_.name}
            return f"“{LETTER.sub(lambda letter: names.get(letter[0], letter[0]), column.name)}”"
        case Atom(column, subject, object_):
            return f"{subject.name} › {column.name} › {object_.name}"
        case Distinct(subject, object_):
            return f"{subject.name} is not {object_.name}"
        case Not(part):
            return f"not {_in_words(part)}"
        case And(parts) | Or(parts):
            return (" and " if isinstance(formula, And) else " or ").join(map(_in_words, parts))
        case Implies(premise, conclusion):
            return f"if {_in_words(premise)} then {_in_words(conclusion)}"
