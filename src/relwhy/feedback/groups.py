"""Our own strategy: groups of like patterns whose answer should change the most.

An answer moves the beliefs in its own sentences and in those like them. So a group is worth the doubt about its
sentences, each counted by how like the group's first pattern it is.
"""

import heapq
from collections import Counter
from collections.abc import Iterator

import numpy as np

from relwhy.beliefs.encoder import unit
from relwhy.feedback.implications import Implications, Target
from relwhy.logic.pairs import Ints

MAX_PATTERNS = 10
CANDIDATES = 300  # The most doubtful patterns of each relation and direction.
LIKE = 0.25  # Less similar patterns are not grouped.
SIZE = 0.5  # A pattern counts by this power of its number of sentences.
FATIGUE = 0.3  # What is left of a relation's worth after each question on it in a batch.
POWER = 2
SMALL = 40
BIG = 0.25
GAP = 0.5
LP = 1
TOP = 0

Group = tuple[Target, list[int]]


def best_groups(implications: Implications, random: np.random.Generator) -> Iterator[Group]:
    """Each relation is searched only when the most that it could be worth comes to the top."""
    asked: Counter[str] = Counter()
    taken: set[int] = set()
    searches = {target: _groups(implications, target, taken) for target in implications.targets}
    heap: list[tuple[float, Target, float, list[int]]] = []
    for target in searches:
        worths = _worths(implications, target)
        bound = float(np.partition(worths, -min(MAX_PATTERNS, len(worths)))[-MAX_PATTERNS:].sum())
        heap.append((-bound, target, bound, []))
    heapq.heapify(heap)
    while heap:
        priority, target, worth, group = heapq.heappop(heap)
        if group and -priority > worth * FATIGUE ** asked[target.relation]:
            heapq.heappush(heap, (-worth * FATIGUE ** asked[target.relation], target, worth, group))
            continue
        if group and taken.isdisjoint(group):
            yield target, group
            taken.update(group)
            asked[target.relation] += 1
        if found := next(searches[target], None):
            heapq.heappush(heap, (-found[0] * FATIGUE ** asked[target.relation], target, *found))


def random_groups(implications: Implications, random: np.random.Generator) -> Iterator[Group]:
    """A random pattern with those most like it, and the relation that they are believed to imply."""
    targets = implications.targets
    numbers = random.permutation(len(implications.bounds) - 1)[:20_000]
    centres = unit(implications.centres(numbers)) if targets else []
    free = np.ones(len(numbers), bool)
    for centre in (centre for seed, centre in enumerate(centres) if free[seed]):
        similarity = centres @ centre * free
        near = np.argsort(-similarity)[:MAX_PATTERNS]
        free[near := near[similarity[near] >= LIKE]] = False
        group = numbers[near]
        target = max(targets, key=lambda target: implications.odds(target).beliefs[group].sum())
        if members := group[implications.odds(target).open[group] > 0].tolist():
            yield target, members


def _worths(implications: Implications, target: Target) -> np.ndarray:
    odds = implications.odds(target)
    sizes = np.maximum(odds.sizes, 1)
    return (
        (odds.doubt / sizes) ** POWER * sizes**SIZE * (odds.beliefs * (sizes + 0.3) / sizes + 1e-9) ** TOP * odds.open
    )


def _groups(implications: Implications, target: Target, taken: set[int]) -> Iterator[tuple[float, list[int]]]:
    worths = _worths(implications, target)
    numbers: Ints = np.argpartition(worths, -min(CANDIDATES, len(worths)))[-CANDIDATES:]
    numbers = numbers[np.argsort(-worths[numbers], kind="stable")][: np.count_nonzero(worths)]
    numbers = numbers[np.sort(np.unique(implications.sightings[implications.bounds[numbers]], return_index=True)[1])]
    if not len(numbers):
        return
    centres = unit(implications.centres(numbers))
    odds = implications.odds(target)
    needed = np.minimum(LIKE + SMALL / (100 + len(odds.sizes)) + BIG * np.log(odds.sizes[numbers]), 0.9)
    likeness = np.maximum(centres @ centres.T - needed, 0) / (1 - needed)
    likeness *= np.exp(
        -GAP * np.abs(np.log(odds.beliefs[numbers][:, None] + 0.01) - np.log(odds.beliefs[numbers] + 0.01))
    )
    likeness **= LP
    worths = worths[numbers]
    while (worths := worths * ~np.isin(numbers, list(taken))).any():
        gains = likeness * worths * (worths > 0)[:, None]
        totals = np.sort(gains, axis=1)[:, -MAX_PATTERNS:].sum(axis=1)
        seed = int(totals.argmax())
        members = [member for member in np.argsort(-gains[seed])[:MAX_PATTERNS] if gains[seed, member] > 0]
        if not members:
            return
        yield float(totals[seed]), sorted(numbers[members].tolist())
        worths = worths * (1 - likeness[seed])
        worths[members] = 0
