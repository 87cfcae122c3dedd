"""From the Generator's and the Selector's scores to a rationale (equations 4 and 5)."""

from collections.abc import Sequence

import numpy as np

from relwhy.reader.arrays import Floats
from relwhy.reader.passages import Pair
from relwhy.reader.tokens import Range

# What a word must add to the label's log-probability to earn its place. People look between the entities first.
COST_BETWEEN = 0.05
COST_OUTSIDE = 0.7


def rank(pair: Pair, scores: Floats, limit: int) -> list[int]:
    """The Generator's candidates: the best words, best first."""
    return sorted(pair.passage.words, key=scores.tolist().__getitem__, reverse=True)[:limit]


def select(ranked: list[int], gains: Floats) -> list[int]:
    """The Selector's choice among the top 0, 1, 2... candidates: the set whose words gain most."""
    return ranked[: int(np.argmax([0, *gains[ranked].cumsum()]))]


def alternatives(pair: Pair, chosen: list[Range], candidates: list[Range]) -> list[list[Range]]:
    """The sets that the Selector passed over, as far as they bring in no word from outside the pair."""
    near = [word for word in candidates if word in chosen or is_between(pair, word)]
    return [words for size in range(len(near) + 1) if (words := sorted(near[:size])) != chosen]


def is_between(pair: Pair, word: Range) -> bool:
    return pair.first.end <= word[0] < pair.second.start


def cost(pair: Pair, words: Sequence[Range]) -> float:
    return sum(COST_BETWEEN if is_between(pair, word) else COST_OUTSIDE for word in words)
