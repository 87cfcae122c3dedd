"""Why a fact is not believed: which rule forbids it, and what it lacks."""

from collections.abc import Iterator

import numpy as np

from relwhy.explain.chains import Obstacle
from relwhy.explain.inquiry import Cell, Inquiry
from relwhy.explain.wording import in_words, listed, whose
from relwhy.logic import BELIEVED, Atom, Column, Groundings, Rule, ground
from relwhy.logic.clauses import Case, Literal, cases, formula_of
from relwhy.logic.formulae import terms
from relwhy.logic.grounding import matches
from relwhy.logic.pairs import locate

NOTICEABLE = 0.25


def forbidding(inquiry: Inquiry, cell: Cell) -> Iterator[Obstacle]:
    model = inquiry.model
    for effect, start in inquiry.about(cell, holds=False):
        groundings = ground(effect.rule, model, start)
        strength = effect.strength(groundings, model)
        if not (strength >= NOTICEABLE).any():
            continue
        best = groundings[[strength.argmax()]]
        bound = best.one(0)
        case = max(cases(effect.condition), key=lambda case: float(best.belief(formula_of(case), model.holds)[0]))
        facts = [(leaf, holds) for leaf, holds in case if isinstance(leaf, Atom)]
        because = [("" if holds else "no ") + in_words(atom, bound, model.entities) for atom, holds in facts]
        text = f"{whose(effect.rule)} forbids it" + (f", because of {listed(because, 'and')}." if because else ".")
        evidence = inquiry.evidence(Cell.of(atom, bound) for atom, holds in facts if holds)
        yield Obstacle("forbidden", text, str(effect.rule), effect.rule.line, evidence)


def missing(inquiry: Inquiry, cell: Cell) -> Iterator[Obstacle]:
    """What the sentences say, then the rules that are partly met, then what any other rule would need."""
    yield _sentences(inquiry, cell)
    untouched = []
    for effect, start in inquiry.about(cell, holds=True):
        if effect.rule in inquiry.rules.symmetries:
            continue
        attempts = [_attempt(inquiry, case, start) for case in cases(effect.condition)]
        met, lacking = max(attempts, key=lambda attempt: (not attempt[1], len(attempt[0])))
        if met and lacking:
            yield _partly_met(effect.rule, met, lacking)
        elif lacking:
            untouched += [lacking for _, lacking in attempts]
    if untouched:
        yield Obstacle("missing", f"The rules would need {listed(list(dict.fromkeys(untouched)), 'or')}.")


def _partly_met(rule: Rule, met: list[str], lacking: str) -> Obstacle:
    text = f"{whose(rule)} has {listed(met, 'and')}, but also needs {lacking}."
    return Obstacle("missing", text, str(rule), rule.line)


def _attempt(inquiry: Inquiry, case: Case, found: Groundings) -> tuple[list[str], str]:
    """Meet as much of a premise as can be met. Returns those parts in words, and the others ("" if none)."""
    met, unmet, left = [], [], list(case)
    while left:
        left.sort(key=lambda literal: (not literal[1], len(set(terms(literal[0])) - set(found.entities))))
        leaf, holds = literal = left.pop(0)
        bound = sum(term in found.entities for term in (leaf.subject, leaf.object))
        if bound < (1 if holds and isinstance(leaf, Atom) else 2):
            unmet.append(literal)
            continue
        extended, beliefs = matches(formula_of([literal]), inquiry.model, found)
        extended = extended[np.flatnonzero(beliefs >= BELIEVED)]
        if len(extended) and (bound == 2 or len(extended := _within_reach(inquiry, extended, left + unmet))):
            found = extended
            met.append(literal)
        else:
            unmet.append(literal)
    entities, first = inquiry.model.entities, found.one(0)
    lacking = [
        ("" if holds else "the absence of ") + in_words(leaf, first, entities) if isinstance(leaf, Atom) else str(leaf)
        for leaf, holds in unmet
    ]
    present = [in_words(leaf, first, entities) for leaf, holds in met if holds and isinstance(leaf, Atom)]
    return present, " with ".join(lacking)


def _within_reach(inquiry: Inquiry, found: Groundings, left: list[Literal]) -> Groundings:
    """A way through a third entity is worth naming only if the pairs that it still needs occur at all."""
    for leaf, holds in left:
        if holds and isinstance(leaf, Atom) and set(terms(leaf)) <= set(found.entities):
            found = found[locate(inquiry.model.rows, found.pairs(leaf)) >= 0]
    return found


def _sentences(inquiry: Inquiry, cell: Cell) -> Obstacle:
    patterns = inquiry.patterns(cell.pair)
    if not patterns:
        subject, object_ = inquiry.model.entities.named(cell.pair)
        return Obstacle("missing", f"No sentence asserts a link between {subject} and {object_}.")
    gives = {pattern: inquiry.given(pattern, cell.column, cell.pair) for pattern in patterns}
    per_sentence: dict[object, Column] = {}
    for pattern in sorted(patterns, key=lambda pattern: -gives[pattern]):
        evidence = inquiry.evidence([Cell(pattern, cell.pair)])
        per_sentence.setdefault(evidence[0].text if evidence else pattern, pattern)
    said = f"The sentences say {listed([str(pattern) for pattern in per_sentence.values()], 'and')}"
    if (best := max(gives.values())) >= BELIEVED:
        text = f"{said}, which speaks for it, but is outweighed."
    elif any(inquiry.given(pattern, cell.column, None) >= BELIEVED for pattern in per_sentence.values()):
        text = f"{said}. That could imply it, but the entities or the other words do not fit."
    else:
        text = f"{said}, which gives it a belief of only {best:.2f}."
    return Obstacle("missing", text, evidence=inquiry.evidence(Cell(pattern, cell.pair) for pattern in patterns))
