"""The precision that a random sample of checked facts shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

THRESHOLDS = (0.5, 0.7, 0.9)
Z_95 = 1.959964


@dataclass(frozen=True, slots=True)
class Check:
    """A drawn fact's confidence, and the annotators' belief in it. A draw from one relation speaks only for it."""

    relation: str
    confidence: float
    belief: float
    from_all: bool = True


@dataclass(frozen=True, slots=True)
class Precision:
    """Of the facts at or above a threshold; `relation` is None for all. `low` to `high` is the 95% interval."""

    relation: str | None
    threshold: float
    checked: int
    right: int
    precision: float
    low: float
    high: float


def precision(checks: Iterable[Check], thresholds: Iterable[float] = THRESHOLDS) -> list[Precision]:
    """The whole table first, then each relation. Facts on which the annotators are unsure count neither way."""
    groups: dict[str | None, list[Check]] = {None: []}
    for check in sorted((check for check in checks if abs(check.belief - 0.5) > 0.1), key=lambda check: check.relation):
        groups.setdefault(check.relation, []).append(check)
        if check.from_all:
            groups[None].append(check)
    rows, thresholds = [], tuple(thresholds)
    for relation, group in groups.items():
        for threshold in thresholds:
            if verdicts := [check.belief > 0.5 for check in group if check.confidence >= threshold]:
                right, checked = sum(verdicts), len(verdicts)
                rows.append(Precision(relation, threshold, checked, right, right / checked, *wilson(right, checked)))
    return rows


def wilson(right: int, checked: int) -> tuple[float, float]:
    """Wilson's interval, which stays sound for small samples and for shares near 0 or 1."""
    centre = right + Z_95**2 / 2
    margin = Z_95 * sqrt(right * (checked - right) / checked + Z_95**2 / 4)
    total = checked + Z_95**2
    return max(0.0, (centre - margin) / total), min(1.0, (centre + margin) / total)
