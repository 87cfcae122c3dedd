"""How well annotators agree, and how long they take."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

import numpy as np

from relwhy.feedback.answers import GRADES, Answer, standing
from relwhy.feedback.combining import estimate, overlapping


@dataclass(frozen=True, slots=True)
class Annotator:
    """`reliability` is None until someone else has answered the same questions; `seconds` is the median."""

    name: str
    answers: int
    reliability: float | None
    seconds: float | None


@dataclass(frozen=True, slots=True)
class Agreement:
    """`alpha` is Krippendorff's, with the grades as an interval scale: 1 is full agreement and 0 is chance."""

    answers: int
    questions: int
    alpha: float | None
    seconds: float | None
    annotators: tuple[Annotator, ...]


def agreement(answers: Iterable[Answer]) -> Agreement:
    answers = standing(answers)
    reliability, _ = estimate(answers)
    by_annotator = defaultdict(list)
    for answer in answers:
        by_annotator[answer.annotator].append(answer)
    annotators = tuple(
        Annotator(name, len(own), reliability.get(name), _seconds(own)) for name, own in sorted(by_annotator.items())
    )
    questions = len({answer.id for answer in answers})
    return Agreement(len(answers), questions, _alpha(overlapping(answers)), _seconds(answers), annotators)


def _seconds(answers: list[Answer]) -> float | None:
    timed = [answer.seconds for answer in answers if answer.seconds is not None]
    return median(timed) if timed else None


def _alpha(answers: list[Answer]) -> float | None:
    if not answers:
        return None
    by_question = defaultdict(list)
    for answer in answers:
        by_question[answer.id].append(GRADES[answer.answer])
    within = sum(len(grades) * np.var(grades, ddof=1) for grades in by_question.values()) / len(answers)
    overall = np.var([GRADES[answer.answer] for answer in answers], ddof=1)
    return float(1 - within / overall) if overall else 1.0
