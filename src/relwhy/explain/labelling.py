"""Letting rules label the mentions that a reader learns from."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from relwhy.explain.spelling import Directed, Spelling
from relwhy.labels import split_label
from relwhy.logic import BELIEVED, Cells, Column, Entities, RuleSet, infer, read_rules
from relwhy.logic.effects import all_effects
from relwhy.logic.formulae import atoms
from relwhy.logic.pairs import flip, locate, pack, union
from relwhy.records import Entity, Mention, Span
from relwhy.text.matcher import Match, Matcher

UNRELATED_PER_LABELLED = 3

Said = list[tuple[Column, int, bool, float]]  # A column, a mention's position, whether reversed, and the belief.


def label_by_rules(mentions: Iterable[Mention], path: str | Path) -> list[Mention]:
    """The mentions in their order, the unlabelled ones with the labels and matched words that the rules imply.

    Rules work within one text at a time, so a phrase says nothing of the same pair elsewhere. Only a rule that names
    its entities reaches every text.
    """
    mentions = list(mentions)
    spelling = Spelling(mentions)
    rules = read_rules(path, spelling.relations)
    matcher = Matcher(mentions)
    matches = {column: matcher.find(column.name) for column in rules.columns if column.phrase}
    said: Said = [
        (column, match.position, match.reversed, 1.0)
        for column, found in matches.items()
        for match in found
        if match.stance == "asserted"
    ]
    for position, mention in enumerate(mentions):
        said += [(Column(name), position, backward, 1.0) for name, backward in map(split_label, mention.labels)]
    named = RuleSet(tuple(rule for rule in rules.rules if RuleSet((rule,)).constants))
    said += _apply(named, mentions, said, lambda _, entity: entity.identity)[0] if named.rules else []
    said, forbidden = _apply(
        rules, mentions, said, lambda mention, entity: f"{entity.start} {entity.end} {mention.text}"
    )

    implied: dict[int, list[Directed]] = defaultdict(list)
    for column, position, backward, _ in sorted(said, key=lambda entry: -entry[3]):
        if mentions[position].label is None and not column.phrase:
            implied[position].append((column.name, backward))
    cues = _cues(rules, matches)
    for position, relations in implied.items():
        if label := spelling.label(relations, rules.symmetric):
            mention = mentions[position]
            words = cues[position].get(relations[0][0]) or next(iter(cues[position].values()), None)
            mentions[position] = replace(mention, label=label, rationale=mention.rationale or words)
    if spelling.none is not None:
        denied = {match.position for found in matches.values() for match in found if match.stance == "denied"}
        for position in forbidden | denied | _silent(mentions, spelling, len(implied)):
            if mentions[position].label is None:
                mentions[position] = replace(mentions[position], label=spelling.none)
    return mentions


def _apply(
    rules: RuleSet, mentions: list[Mention], said: Said, name: Callable[[Mention, Entity], str]
) -> tuple[Said, set[int]]:
    """What the rules conclude for the mentions, and the positions of those for which they forbid something."""
    entities = Entities(rules.constants)
    heads = [entities.add(name(mention, mention.head)) for mention in mentions]
    tails = [entities.add(name(mention, mention.tail)) for mention in mentions]
    directions = pack(heads, tails), flip(pack(heads, tails))
    columns: dict[Column, dict[int, float]] = defaultdict(dict)
    for column, position, backward, belief in sorted(said, key=lambda entry: entry[3]):
        columns[column][int(directions[backward][position])] = belief
    model = Cells(entities)
    for column, beliefs in columns.items():
        model.put(column, np.array(list(beliefs)), np.array(list(beliefs.values())))
    inferred = infer(rules, model).cells
    model.cells.update(inferred)
    concluded: Said = []
    for column, backward in ((column, backward) for column in inferred for backward in (False, True)):
        held = model.holds(column, directions[backward])
        concluded += [(column, int(at), backward, float(held[at])) for at in np.flatnonzero(held >= BELIEVED)]
    bans = [effect for effect in all_effects(rules) if not effect.holds and not effect.rivals]
    banned = union(effect.reach(model) for effect in bans)
    return concluded, set(np.flatnonzero(locate(union([banned, flip(banned)]), directions[0]) >= 0).tolist())


def _cues(rules: RuleSet, matches: dict[Column, list[Match]]) -> dict[int, dict[str, tuple[Span, ...]]]:
    """For each mention, the words that speak for each relation."""
    cues: dict[int, dict[str, tuple[Span, ...]]] = defaultdict(dict)
    for rule in rules.rules:
        for match in (match for atom in atoms(rule.premise) for match in matches.get(atom.column, ())):
            for atom in rule.concluded if match.stance == "asserted" and match.rationale else ():
                cues[match.position].setdefault(atom.column.name, match.rationale)
    return cues


def _silent(mentions: list[Mention], spelling: Spelling, labelled: int) -> set[int]:
    """Most pairs in a document have no relation. With no labels to show that, some that no rule reaches stand in."""
    if spelling.relations:
        return set()
    silent = [position for position, mention in enumerate(mentions) if mention.label is None and mention.entities]
    return set(random.Random(0).sample(silent, min(len(silent), UNRELATED_PER_LABELLED * labelled)))
