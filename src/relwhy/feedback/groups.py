"""Our own strategy: groups of like patterns whose answer should change the most.

An answer moves the beliefs in its own sentences and in those like them. So a group is worth the doubt about its
sentences, each counted by how like the group's first pattern it is. One answer must do for all its patterns, so they
are all akin to the first.
"""

import heapq
from collections import Counter
from collections.abc import Iterator

import numpy as np

from relwhy.beliefs.encoder import unit
from relwhy.feedback.implications import Implications, Odds, Target
from relwhy.feedback.kinship import akin, is_askable
from relwhy.logic import Floats
from relwhy.logic.pairs import Ints

MAX_PATTERNS = 10
CANDIDATES = 300  # The most doubtful patterns of each relation and direction.
LIKE = 0.25  # An answer says nothing of less similar patterns.
KIN = 0.3  # The least likeness of patterns that are akin.
FATIGUE = 0.3  # What is left of a relation's worth after each question on it in a batch.

Group = tuple[Target, list[int]]


def best_groups(implications: Implications, random: np.random.Generator) -> Iterator[Group]:
    """A relation is searched only when the most that it could be worth comes to the top."""
    asked: Counter[str] = Counter()
    taken: set[int] = set()
    searches = {target: _groups(implications, target, taken) for target in implications.targets}
    bounds = {target: _bound(implications.odds(target)) for target in searches}
    heap = [(-bound, target, bound, list[int]()) for target, bound in bounds.items()]
    heapq.heapify(heap)
    while heap:
        priority, target, worth, group = heapq.heappop(heap)
        if -priority > (now := worth * FATIGUE ** asked[target.relation]):
            heapq.heappush(heap, (-now, target, worth, group))
            continue
        if group and taken.isdisjoint(group):
            yield target, group
            taken.update(group)
            asked[target.relation] += 1
        if found := next(searches[target], None):
            heapq.heappush(heap, (-found[0] * FATIGUE ** asked[target.relation], target, *found))


def random_groups(implications: Implications, random: np.random.Generator) -> Iterator[Group]:
    """A random pattern with those most like it, and the relation that they are most believed to imply."""
    if not implications.targets:
        return
    numbers = random.permutation(len(implications.phrases))[:20_000]
    centres, free = unit(implications.centres(numbers)), np.ones(len(numbers), bool)
    for seed in (seed for seed in range(len(numbers)) if free[seed]):
        similarity = centres @ centres[seed] * free
        near = np.argsort(-similarity)[:MAX_PATTERNS]
        near = near[similarity[near] >= _needed(implications, np.ones(1))]
        free[near], group = False, numbers[near]
        target = max(implications.targets, key=lambda target: implications.odds(target).beliefs[group].sum())
        if members := group[implications.odds(target).open[group]].tolist():
            yield target, members


def _worths(odds: Odds) -> Floats:
    sizes = np.maximum(odds.sizes, 1)
    return np.where(odds.open, np.square(odds.doubt / sizes) * np.sqrt(sizes), 0)


def _bound(odds: Odds) -> float:
    return float(np.partition(_worths(odds), -min(MAX_PATTERNS, len(odds.sizes)))[-MAX_PATTERNS:].sum())


def _needed(implications: Implications, sizes: Floats) -> Floats:
    """The similarity that lets a pattern join a group.

    A common pattern needs more, as it would drown the rest. So do those of a small corpus, which can be asked singly.
    """
    return np.minimum(LIKE + 0.25 * np.log(sizes) + 40 / (100 + len(implications.phrases)), 0.9)


def _candidates(implications: Implications, worths: Floats) -> Ints:
    """The worthiest patterns, and only one of those that first occur in the same sentence."""
    numbers = np.argpartition(worths, -min(CANDIDATES, len(worths)))[-CANDIDATES:]
    numbers = numbers[np.argsort(-worths[numbers], kind="stable")][: np.count_nonzero(worths)]
    numbers = numbers[np.array([is_askable(implications.phrases[at]) for at in numbers], bool)]
    _, firsts = np.unique(implications.sightings[implications.bounds[numbers]], return_index=True)
    return np.asarray(numbers[np.sort(firsts)], np.int64)


def _groups(implications: Implications, target: Target, taken: set[int]) -> Iterator[tuple[float, list[int]]]:
    """The best first. Each group lowers the worth of the patterns like it, so that the next lies elsewhere."""
    odds = implications.odds(target)
    if not len(numbers := _candidates(implications, worths := _worths(odds))):
        return
    centres, needed = unit(implications.centres(numbers)), _needed(implications, odds.sizes[numbers])
    beliefs = np.sqrt(odds.beliefs[numbers] + 0.01)
    agreement = np.minimum.outer(beliefs, beliefs) / np.maximum.outer(beliefs, beliefs)
    likeness = np.maximum(centres @ centres.T - needed, 0) / (1 - needed) * agreement
    kin = akin([implications.phrases[at] for at in numbers], implications.beliefs.reading.corpus)
    kinship = kin * np.maximum(likeness, KIN * agreement)
    worths = worths[numbers]
    while (worths := worths * ~np.isin(numbers, list(taken))).any():
        gains = kinship * worths * (worths > 0)[:, None]
        totals = np.sort(gains, axis=1)[:, -MAX_PATTERNS:].sum(axis=1)
        seed = int(totals.argmax())
        if not (members := [at for at in np.argsort(-gains[seed])[:MAX_PATTERNS] if gains[seed, at] > 0]):
            return
        yield float(totals[seed]), numbers[sorted(members, key=lambda at: at != seed)].tolist()
        worths = worths * np.maximum(1 - likeness[seed], 0)
        worths[members] = 0
