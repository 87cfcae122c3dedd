"""Choosing what to ask."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain

import numpy as np

from relwhy.beliefs import Beliefs, Question
from relwhy.errors import InputError
from relwhy.feedback.groups import Group, best_groups, random_groups
from relwhy.feedback.implications import Implications
from relwhy.feedback.labels import label_rules
from relwhy.feedback.questions import fact_question, implication_question, rule_question
from relwhy.logic import Column, Floats

RANKED = 2000  # The best of each relation that a strategy looks through.
Strategy = Callable[[Implications, np.random.Generator], Iterator[Group]]


def ask(
    beliefs: Beliefs, n: int = 10, strategy: str = "default", answered: Collection[str] = (), seed: int = 0
) -> list[Question]:
    """The n questions most worth answering. Uncertain facts fill the batch when implications run out."""
    if strategy not in STRATEGIES:
        raise InputError(f"There is no strategy {strategy!r}. Choose one of: {', '.join(STRATEGIES)}.")
    implications = Implications(beliefs)
    random = np.random.default_rng([seed, len(answered)])
    phrases = implications.phrases
    questions = chain(
        (rule_question(beliefs, rule) for rule in (label_rules(beliefs) if strategy == "default" else ())),
        (
            implication_question(beliefs, [phrases[at] for at in group], *target)
            for target, group in STRATEGIES[strategy](implications, random)
        ),
        (
            fact_question(beliefs, relation, *beliefs.entities.named(pair))
            for relation, pair in _uncertain_facts(implications)
        ),
    )
    chosen: dict[str, Question] = {}
    while len(chosen) < n and (question := next(questions, None)):
        if question.id not in answered:
            chosen.setdefault(question.id, question)
    return list(chosen.values())


def _varied(worths: Sequence[Floats], relations: list[str]) -> Iterator[tuple[int, int]]:
    """The places of the positive worths, the highest first. Each question on a relation lowers its others a little."""
    orders = []
    for worth in worths:
        best = np.argpartition(worth, -min(RANKED, len(worth)))[-RANKED:] if len(worth) else np.arange(0)
        orders.append([at for at in best[np.argsort(worth[best], kind="stable")].tolist() if worth[at] > 0])
    asked: Counter[str] = Counter()
    while rows := [row for row, order in enumerate(orders) if order]:
        row = max(rows, key=lambda row: worths[row][orders[row][-1]] * 0.8 ** asked[relations[row]])
        asked[relations[row]] += 1
        yield row, orders[row].pop()


def _uncertain_facts(implications: Implications) -> Iterator[tuple[str, int]]:
    beliefs, relations = implications.beliefs, implications.relations
    scores = [beliefs.scores[:, beliefs.relations.index(relation)] for relation in relations]
    for row, at in _varied([score * (1 - score) for score in scores], relations):
        pair = beliefs.rows[at : at + 1]
        if not beliefs.view.told.holds(Column(relations[row]), pair)[0]:
            yield relations[row], int(pair[0])


def _by(worth: Callable[[Floats], Floats]) -> Strategy:
    def strategy(implications: Implications, random: np.random.Generator) -> Iterator[Group]:
        targets = implications.targets
        worths = [worth(odds.beliefs) * odds.open for odds in map(implications.odds, targets)]
        return ((targets[row], [at]) for row, at in _varied(worths, [target.relation for target in targets]))

    return strategy


def _random(implications: Implications, random: np.random.Generator) -> Iterator[Group]:
    """The pattern of a random sentence, and the relation that it is most believed to imply."""
    for at in dict.fromkeys(random.permutation(implications.pattern_of).tolist()):
        if targets := [target for target in implications.targets if implications.odds(target).open[at]]:
            yield max(targets, key=lambda target: implications.odds(target).beliefs[at]), [at]


def _talk(implications: Implications, random: np.random.Generator) -> Iterator[Group]:
    """The most confident explanation of the most uncertain fact."""
    table = implications.beliefs.table
    pairs = [table.pair_of[implications.sightings], table.pair_of[table.mirror(implications.sightings)]]
    for relation, pair in _uncertain_facts(implications):
        explanations = [
            (odds.beliefs[at], target, at)
            for target in implications.targets
            if target.relation == relation and (odds := implications.odds(target))
            for at in implications.pattern_of[pairs[target.reversed] == pair].tolist()
            if odds.open[at]
        ]
        if explanations:
            _, target, at = max(explanations)
            yield target, [at]


STRATEGIES: dict[str, Strategy] = {
    "default": best_groups,
    "talk": _talk,
    "uncertain": _by(lambda belief: belief * (1 - belief)),
    "certain": _by(lambda belief: belief),
    "random": _random,
    "random-groups": random_groups,
    "facts": lambda implications, random: iter(()),
}
