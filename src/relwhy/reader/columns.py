"""From labels to the network's columns and back.

The network reads a pair in text order, so it cannot tell the head from the tail. Column 0 is no relation; then each
relation has two columns, one for each direction.
"""

import numpy as np

from relwhy.labels import split_label
from relwhy.reader.arrays import Bools, Floats, Ints
from relwhy.reader.config import Config
from relwhy.records import Mention


def is_flipped(mention: Mention) -> bool:
    """Whether the tail comes first in the text."""
    return (mention.tail.start, mention.tail.end) < (mention.head.start, mention.head.end)


class Columns:
    def __init__(self, config: Config) -> None:
        self.config = config
        self.labels = config.labels
        self.none = None if config.none_label is None else self.labels.index(config.none_label)
        self.relations = tuple(dict.fromkeys(split_label(x)[0] for x in self.labels if x != config.none_label))
        self.width = 1 + 2 * len(self.relations)
        # One row for a head that comes first, one for a flipped pair.
        self.of_labels: Ints = np.array([[self.of(x, flipped) for x in self.labels] for flipped in (False, True)])

    def of(self, label: str, flipped: bool) -> int:
        if label == self.config.none_label:
            return 0
        relation, backward = split_label(label)
        return 1 + 2 * self.relations.index(relation) + (backward != flipped)

    def target(self, mention: Mention) -> Floats:
        """1 in the columns that a labelled mention says are true."""
        true = [self.of(label, is_flipped(mention)) for label in mention.labels if label in self.labels]
        target = np.zeros(self.width, np.float32)
        target[true if mention.labels else 0] = 1
        return target

    def known(self, flipped: bool) -> Bools:
        """The columns that a mention's label speaks of."""
        known = np.zeros(self.width, bool)
        known[self.of_labels[int(flipped)]] = True
        return known

    def probabilities(self, logits: Floats, flipped: list[bool]) -> Floats:
        """[mentions, labels] from [mentions, columns]."""
        own = np.take_along_axis(logits, self.of_labels[np.array(flipped, dtype=np.int64)], axis=1)
        if not self.config.several:
            own = np.exp(own - own.max(axis=1, keepdims=True))
            return np.asarray(own / own.sum(axis=1, keepdims=True))
        chances: Floats = np.exp(-np.logaddexp(0, logits[:, :1] - own))
        if self.none is not None:
            chances[:, self.none] = 0
            chances[:, self.none] = 1 - chances.max(axis=1)
        return chances

    def decide(self, chances: Floats) -> list[int]:
        """The labels that hold for one mention, likeliest first; never empty."""
        if not self.config.several:
            return [int(chances.argmax())]
        held = [i for i in np.flatnonzero(chances >= self.config.threshold).tolist() if i != self.none]
        return sorted(held, key=lambda i: -chances[i]) or [int(chances.argmax()) if self.none is None else self.none]
