"""The steps of a chain in plain words."""

from collections.abc import Iterable

from relwhy.explain import Explanation, Step
from relwhy.feedback.wording import in_words
from relwhy.logic import Atom, Declaration, parse_rule
from relwhy.logic.formulae import atoms

_STARTS = {"given": "It was given as known", "reader": "The reader found it in a sentence"}


def wording_of(explanation: Explanation, declarations: Iterable[Declaration]) -> dict[str, str]:
    """For each premise and conclusion. Entities keep their letters, since a step is judged as a general rule."""
    declared = {each.name: each for each in declarations}
    wording = {}
    for step in (step for chain in explanation.chains for step in chain.steps):
        wording[step.premise] = in_words(step.rule.premise, declared) if step.rule else _STARTS[step.premise]
        wording[step.conclusion] = in_words(concluded(step), declared)
    return wording


def concluded(step: Step) -> Atom:
    """A formula with variables only parses as a part of a rule."""
    return atoms(parse_rule(f"{step.conclusion} => {step.conclusion}").formula)[0]
