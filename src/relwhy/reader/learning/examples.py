"""From labelled mentions to what a training step reads."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from relwhy.reader.arrays import Bools, Floats
from relwhy.reader.columns import Columns, is_flipped
from relwhy.reader.passages import Pair, given_words, pairs_of
from relwhy.reader.tokens import Vocabulary
from relwhy.records import Entity, Mention

NEGATIVES_PER_POSITIVE = 3
# A sentence's pairs grow with the square of its entities. An epoch reads at most so many that have no relation:
MOST_PAIRS = 400  # of one passage,
MOST_PASSAGES = 10  # and of one text, where each pair has a passage of its own.

T = TypeVar("T")


@dataclass(eq=False, slots=True)
class Example:
    pair: Pair
    target: Floats  # [columns]
    known: Bools  # The columns that the data speaks of.
    rationale: list[int] | None = None  # The paper's r_re.
    entities: tuple[Entity, ...] = ()

    @property
    def related(self) -> bool:
        return bool(self.target[1:].sum() >= 0.5)


Group = list[Example]  # The examples of one passage.


def group_examples(mentions: Sequence[Mention], vocabulary: Vocabulary, columns: Columns) -> list[Group]:
    """Where labels hold independently, both orders of a pair make one example."""
    mentions = sorted(mentions, key=lambda mention: mention.text)
    groups: dict[object, dict[object, Example]] = defaultdict(dict)
    for number, (mention, pair) in enumerate(zip(mentions, pairs_of(mentions, vocabulary), strict=True)):
        blank = Example(pair, np.zeros(columns.width, np.float32), np.zeros(columns.width, bool))
        example = groups[pair.passage].setdefault(pair if columns.config.several else number, blank)
        example.known |= columns.known(is_flipped(mention))
        example.target = np.maximum(example.target, columns.target(mention))
        example.entities = mention.entities
        if mention.rationale is not None:
            given = given_words(mention)
            example.rationale = [word for word, place in pair.passage.words.items() if place in given]
    return [list(group.values()) for group in groups.values()]


def batches(groups: Sequence[Group], size: int, rng: random.Random) -> list[list[Group]]:
    """One epoch: batches of like length in random order, with a fresh sample of passages that have no relation."""
    related: list[Group] = []
    by_text: dict[str, list[Group]] = defaultdict(list)
    for group in groups:
        true, false = [x for x in group if x.related], [x for x in group if not x.related]
        (related if true else by_text[group[0].pair.passage.text]).append(true + at_most(MOST_PAIRS, false, rng))
    others = [group for alike in by_text.values() for group in at_most(MOST_PASSAGES, alike, rng)]
    epoch = related + at_most(NEGATIVES_PER_POSITIVE * len(related), others, rng)
    epoch.sort(key=lambda group: len(group[0].pair.passage.tokens) + 2 * rng.random())
    cut = [epoch[start : start + size] for start in range(0, len(epoch), size)]
    rng.shuffle(cut)
    return cut


def at_most(count: int, items: list[T], rng: random.Random) -> list[T]:
    return items if len(items) <= count else rng.sample(items, count)
