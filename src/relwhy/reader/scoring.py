"""Precision, recall and F1 as SemEval-2010 Task 8 defines them: a wrong direction is an error."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from relwhy.labels import split_label

Claim = tuple[str, Hashable]  # A relation, and whatever tells its instances apart.


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, right: int, found: int, true: int) -> "Score":
        shares = right / (found or 1), right / (true or 1), 2 * right / (found + true or 1)
        return cls(100 * shares[0], 100 * shares[1], 100 * shares[2], true)


@dataclass(frozen=True)
class Scores:
    macro_f1: float
    micro: Score
    relations: dict[str, Score]


def claims_of(key: Hashable, labels: Iterable[str], none_labels: Iterable[str | None]) -> set[Claim]:
    return {(relation, (key, backward)) for relation, backward in map(split_label, set(labels).difference(none_labels))}


def score(true: set[Claim], found: set[Claim]) -> Scores:
    """The macro average is over the relations that the key holds."""
    rights, founds, trues = (Counter(relation for relation, _ in claims) for claims in (true & found, found, true))
    relations = {name: Score.of(rights[name], founds[name], trues[name]) for name in sorted(trues)}
    macro = fmean(relation.f1 for relation in relations.values()) if relations else 0.0
    return Scores(macro, Score.of(rights.total(), founds.total(), trues.total()), relations)


def calibration_error(confidences: Sequence[float], right: Sequence[bool], bins: int = 15) -> float:
    """The gap between confidence and accuracy in bins of equal width, weighted by their sizes."""
    places = np.minimum((np.array(confidences) * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(places, np.array(confidences) - np.array(right))).sum() / len(confidences))
