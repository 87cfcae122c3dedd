"""The stretches of text that the default model reads of each observation, and the encoder's vectors for them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from relwhy.beliefs.encoder import Progress, Stretch, Vectors, encode, unit, whole
from relwhy.beliefs.paraphrases import Forms
from relwhy.beliefs.patterns import x_first
from relwhy.extraction.observations import Claim, Observation
from relwhy.logic.pairs import Ints
from relwhy.records import Entity, Mention
from relwhy.text.phrases import variables_in

STATE, NAME, LINK, PATTERN = range(4)
KINDS = (STATE, NAME, STATE, NAME, LINK, PATTERN)
MAX_SENTENCES, MAX_PATHS = 200_000, 30_000  # Of a larger corpus, only the patterns are read.


def too_large(seen: Sequence[Observation]) -> bool:
    return len({one.mention.text for one in seen}) > MAX_SENTENCES or sum(bool(one.paths) for one in seen) > MAX_PATHS


def bare(phrase: str, x_type: str | None, y_type: str | None, claims: tuple[Claim, ...] = ()) -> Observation:
    """The observation of a phrase alone, with no names and no sentence round it."""
    types = {"X": x_type, "Y": y_type}
    ends = {found[0]: Entity(*found.span(), found[0], types[found[0]]) for found in variables_in(phrase)}
    return Observation("", 0, Mention(phrase, ends["X"], ends["Y"]), patterns=(phrase,), claims=claims)


class Texts:
    """Each entity in its sentence and alone, the words between them, and the main pattern.

    `read` has what is read, and `which` the place there of each observation. If `brief`, that is its bare pattern.
    `places` says where in `vectors` its stretches are, and `names` where the heads' names and then the tails' are.
    """

    def __init__(self, seen: Sequence[Observation], brief: bool, kept: Path | None, progress: Progress | None) -> None:
        self.brief, self.read, self.which = brief, seen, np.arange(len(seen))
        if brief:
            alike: dict[tuple[str, str | None, str | None, tuple[Claim, ...]], int] = {}
            self.which = np.array([alike.setdefault(_outline(one), len(alike)) for one in seen])
            self.read = [bare(*outline) for outline in alike]
        numbers: dict[Stretch, int] = {}
        places = [[numbers.setdefault(stretch, len(numbers)) for stretch in _stretches(one)] for one in self.read]
        self.places = np.array(places, np.int64).reshape(-1, len(KINDS))
        self.names = self.places[:, np.equal(KINDS, NAME)].T.ravel()
        self.vectors = encode(list(numbers), kept, progress)
        self.forms = Forms.of(map(_pattern, self.read))

    def times(self, places: Ints, matrix: Vectors) -> Vectors:
        """The unit vectors at these places, times a matrix."""
        distinct, inverse = np.unique(places, return_inverse=True)
        parts = np.array_split(distinct, 1 + len(distinct) // 4096)
        return np.concatenate([unit(self.vectors[part]) @ matrix for part in parts])[inverse]


def _outline(seen: Observation) -> tuple[str, str | None, str | None, tuple[Claim, ...]]:
    claims = tuple(Claim(claim.relation, claim.reversed, round(claim.confidence, 1)) for claim in seen.claims)
    return _pattern(seen), seen.mention.head.type, seen.mention.tail.type, claims


def _pattern(seen: Observation) -> str:
    if seen.patterns:
        return seen.patterns[0]
    return "Y ... X" if seen.mention.tail.start < seen.mention.head.start else "X ... Y"


def _stretches(seen: Observation) -> tuple[Stretch, ...]:
    text, head, tail = seen.mention.text, seen.mention.head, seen.mention.tail
    start, end = min(head.end, tail.end), max(head.start, tail.start)
    link = (start, end) if text[start:end].strip() else (min(head.start, tail.start), max(head.end, tail.end))
    sides = (text, head.start, head.end), whole(head.text), (text, tail.start, tail.end), whole(tail.text)
    return *sides, (text, *link), whole(x_first(_pattern(seen))[0])
