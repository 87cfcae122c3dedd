"""Rules that the patterns and the believed facts bear out, ready for a rules file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Literal, get_args

import numpy as np

from relwhy.explain.candidates import MIN_SUPPORT, compositions, from_premises
from relwhy.explain.literal import Literally, examples_of
from relwhy.logic import BELIEVED, And, Atom, Cells, Distinct, Groundings, Implies, Not, Observer, Pairs, Rule, RuleSet
from relwhy.logic.effects import all_effects
from relwhy.logic.formulae import Column, X, Y, Z, atoms
from relwhy.logic.grounding import TooManyGroundings, ground
from relwhy.logic.pairs import NO_PAIRS, flip, locate, union, unpack

Kind = Literal["phrase", "implication", "inverse", "composition", "at most one"]

MIN_CONFIDENCE = 0.7
MIN_SUBJECTS = 10  # For an at-most-one rule, which nearly all must obey.
NEARLY_ALL = 0.9


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`support` counts the cases that bear the rule out, and `confidence` is their share of those that it covers."""

    rule: str
    kind: Kind
    support: int
    confidence: float
    examples: tuple[dict[str, str], ...] = ()


def suggest(model: Observer, rules: RuleSet, limit: int = 20) -> list[Suggestion]:
    """The best of each kind in turn, leaving out what the rules or a better suggestion say already.

    Once the rules declare a relation, suggestions conclude only relations that they declare or conclude.
    """
    facts = _believed(model, rules)
    wanted = [column for column in facts.cells if not rules.declarations or column in _own(rules)]
    candidates = chain(
        from_premises(model, facts, wanted, rules.symmetric), compositions(facts, wanted, rules.symmetric)
    )
    found = [*_novel(model, facts, rules, candidates), *_at_most_one(model, facts, wanted, rules)]
    by_kind = defaultdict(list)
    for suggestion in sorted(found, key=_worth, reverse=True):
        by_kind[suggestion.kind].append(suggestion)
    chosen = [suggestion for turn in zip_longest(*by_kind.values()) for suggestion in turn if suggestion][:limit]
    return sorted(chosen, key=lambda suggestion: get_args(Kind).index(suggestion.kind))


def _own(rules: RuleSet) -> set[Column]:
    concluded = (atom.column for rule in rules.rules for atom in rule.concluded)
    return {*concluded, *(Column(declared.name) for declared in rules.declarations)}


def _worth(suggestion: Suggestion) -> float:
    """The confidence, had ten more cases gone against the rule."""
    return suggestion.support / (suggestion.support / suggestion.confidence + 10)


def _believed(model: Observer, rules: RuleSet) -> Cells:
    facts = Cells(model.entities)
    for column in dict.fromkeys(column for column in chain(rules.columns, model.columns) if not column.phrase):
        beliefs = model.holds(column, pairs := model.pairs(column))
        if (beliefs >= BELIEVED).sum() >= MIN_SUPPORT:
            facts.put(column, pairs[beliefs >= BELIEVED], beliefs[beliefs >= BELIEVED])
    return facts


def _novel(model: Observer, facts: Cells, rules: RuleSet, candidates: Iterable[Implies]) -> Iterator[Suggestion]:
    """A rule is new if it reaches facts that no rule of its kind has reached."""
    literally = Literally(model)
    reached: dict[tuple[Column, Kind], Pairs] = defaultdict(lambda: NO_PAIRS)
    for effect in (effect for effect in all_effects(rules) if effect.holds):
        key = effect.atom.column, _kind(effect.rule)
        reached[key] = union([reached[key], effect.reach(literally)])
    counted: list[tuple[Suggestion, Column, Pairs]] = []
    for rule in map(Rule, candidates):
        with suppress(TooManyGroundings):
            counted += _count(rule, literally if _kind(rule) == "phrase" else facts, facts)
    for suggestion, column, pairs in sorted(counted, key=lambda entry: -_worth(entry[0])):
        if (locate(reached[column, suggestion.kind], pairs) < 0).sum() >= max(MIN_SUPPORT, len(pairs) / 4):
            reached[column, suggestion.kind] = union([reached[column, suggestion.kind], pairs])
            yield suggestion


def _count(rule: Rule, source: Literally | Cells, facts: Cells) -> Iterator[tuple[Suggestion, Column, Pairs]]:
    (atom,) = rule.concluded
    groundings = ground(rule, source)
    covered = groundings.pairs(atom)
    right = locate(facts.pairs(atom.column), covered) >= 0
    support = union([covered[right]])
    varied = all(len(set(side.tolist())) >= MIN_SUPPORT for side in unpack(support))  # Not one sentence's list.
    if varied and (confidence := len(support) / len(union([covered]))) >= MIN_CONFIDENCE:
        yield _suggestion(rule, len(support), confidence, groundings[right], facts), atom.column, support


def _at_most_one(model: Observer, facts: Cells, wanted: list[Column], rules: RuleSet) -> Iterator[Suggestion]:
    """Only an entity that is seen with several candidates counts: one that occurs once has one of everything."""
    limited = {
        (effect.atom.column, effect.atom.object == rival.object)
        for effect in all_effects(rules)
        for rival in effect.rivals
    }
    rows = union([model.rows, flip(model.rows)])
    for column, backward in ((column, backward) for column in wanted for backward in (False, True)):
        if (column, backward) in limited or (backward and column.name in rules.symmetric):
            continue
        subjects, objects = unpack(flip(facts.pairs(column)) if backward else facts.pairs(column))
        seen, partners = unpack(rows)
        candidates = np.bincount(seen[np.isin(partners, objects)], minlength=len(model.entities.names))
        counts = Counter(subjects[candidates[subjects] > 1].tolist())
        single = [subject for subject, count in counts.items() if count == 1]
        if len(single) >= max(MIN_SUBJECTS, NEARLY_ALL * len(counts)):
            first, other = (Atom(column, *((term, X) if backward else (X, term))) for term in (Y, Z))
            rule = Rule(Implies(And((first, Distinct(Y, Z))), Not(other)))
            groundings = Groundings({X: subjects, Y: objects})[np.isin(subjects, single)]
            yield _suggestion(rule, len(single), len(single) / len(counts), groundings, facts)


def _suggestion(rule: Rule, support: int, confidence: float, groundings: Groundings, facts: Cells) -> Suggestion:
    weighted = Rule(rule.formula, round(confidence, 2))
    return Suggestion(
        str(weighted), _kind(rule), support, round(confidence, 4), examples_of(groundings, facts.entities)
    )


def _kind(rule: Rule) -> Kind:
    premises = atoms(rule.premise)
    if not rule.concluded:
        return "at most one"
    if any(atom.column.phrase for atom in premises):
        return "phrase"
    if len(premises) != 1:
        return "composition"
    return "implication" if premises[0].subject == rule.concluded[0].subject else "inverse"
