"""What facts, rules and answers say about single sentences. A cell is a relation at a sighting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from relwhy.beliefs.descent import logit, sigmoid
from relwhy.beliefs.table import Table
from relwhy.logic import Floats, Pairs
from relwhy.logic.pairs import NO_PAIRS, Ints

SURE = 0.97
FULL_VOTES = 15  # A judgement on more sentences than this counts no more.
MAX_JUDGED, MAX_DISTANT = 60, 1000  # The sightings that stand for a lesson.
HEARSAY = 0.8  # The weight of a sentence whose pair is believed for another reason.


class Lesson(NamedTuple):
    """The relation holds for this share of the sightings, it is not said which. Each counts with `weight`."""

    relation: str
    sightings: Ints
    share: float
    weight: float
    distant: bool = False


def spread(items: Ints, most: int) -> Ints:
    return items[:: -(-len(items) // most) or 1]


def judgement(relation: str, sightings: Ints, share: float, weight: float) -> Lesson:
    """A grade nearer the middle says less."""
    sightings = spread(sightings, MAX_JUDGED)
    weight *= min(1, FULL_VOTES / max(len(sightings), 1)) * (0.2 + 3.2 * (share - 0.5) ** 2)
    return Lesson(relation, sightings, min(max(share, 1 - SURE), SURE), weight)


def distant(table: Table, relation: str, pairs: Pairs, weight: float, besides: Ints = NO_PAIRS) -> Iterator[Lesson]:
    """Some sentence of a pair states its fact, so a lone sentence does, and each of many less surely."""
    sightings, which = table.sightings(pairs)
    sightings, which = sightings[table.asserted[sightings]], which[table.asserted[sightings]]
    alone, wanted = np.bincount(which)[which] == 1, ~np.isin(sightings, besides)
    yield Lesson(relation, spread(sightings[wanted & alone], MAX_DISTANT), SURE, weight, distant=True)
    yield Lesson(relation, spread(sightings[wanted & ~alone], MAX_DISTANT), 0.75, weight / 2, distant=True)


@dataclass(frozen=True)
class Lessons:
    """Lessons on a sample of the sightings, laid out for arrays with a row for each relation."""

    cells: Ints
    groups: Ints
    shares: Floats
    weights: Floats

    @classmethod
    def on(cls, lessons: Iterable[Lesson], relations: Sequence[str], places: Ints) -> "Lessons":
        """`places` has each sighting's place in the sample, or -1. A distant lesson gives way to a direct one."""
        lessons = [lesson for lesson in lessons if len(lesson.sightings) and lesson.relation in relations]
        rows = {relation: row for row, relation in enumerate(relations)}
        groups = np.repeat(np.arange(len(lessons)), [len(lesson.sightings) for lesson in lessons])
        placed = places[np.concatenate([groups[:0], *(lesson.sightings for lesson in lessons)])]
        cells = np.array([rows[lesson.relation] for lesson in lessons], int)[groups] * (places.max() + 1) + placed
        far = np.array([lesson.distant for lesson in lessons], bool)[groups]
        kept = (placed >= 0) & ~(far & np.isin(cells, cells[~far & (placed >= 0)]))
        weights = np.array([lesson.weight for lesson in lessons])[groups]
        return cls(cells[kept], groups[kept], np.array([lesson.share for lesson in lessons]), weights[kept])

    def targets(self, logits: Floats) -> tuple[Floats, Floats]:
        """A target and a weight for every cell. Each lesson's share goes to the cells that the logits favour."""
        own = np.clip(logits.ravel()[self.cells], -8, 8) / 1.5
        sizes = np.bincount(self.groups, minlength=len(self.shares)) + 1e-9
        shifts = logit(self.shares) - np.bincount(self.groups, own, len(sizes)) / sizes
        for _ in range(4):
            means = np.bincount(self.groups, sigmoid(own + shifts[self.groups]), len(sizes)) / sizes
            shifts += logit(self.shares) - logit(means)
        weights = np.bincount(self.cells, self.weights, logits.size)
        totals = np.bincount(self.cells, self.weights * sigmoid(own + shifts[self.groups]), logits.size)
        found = np.array([totals / np.maximum(weights, 1e-9), np.minimum(weights, 2)], np.float32)
        return found[0].reshape(logits.shape), found[1].reshape(logits.shape)
