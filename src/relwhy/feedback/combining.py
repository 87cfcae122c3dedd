"""Combining several annotators' answers by how reliable each appears to be.

An annotator either considers a question, and then gives its true grade or one next to it, or answers out of habit.
Expectation maximisation finds how often each does which, from the questions that several have answered.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from relwhy.feedback.answers import GRADES, Answer, standing

TRUST = 0.85  # The reliability of an annotator whom nobody has double-checked.
TRUST_ANSWERS = 4  # That trust counts as much as this many answers.
HABIT = 0.7  # No habit is firmer than this, so that plain agreement is put down to care.
ROUNDS = 30

_VALUES = np.array(list(GRADES.values()))
_CONSIDERED = np.exp(-((_VALUES[:, None] - _VALUES) ** 2) / 0.03)  # [true grade, given grade]
_CONSIDERED /= _CONSIDERED.sum(axis=1, keepdims=True)


@dataclass(frozen=True, slots=True)
class Consensus:
    """`belief` runs from 0 for no to 1 for yes. `weight` is below 1 when only unreliable annotators answered."""

    belief: float
    weight: float


def combine(answers: Iterable[Answer]) -> dict[str, Consensus]:
    """The consensus on each question, by its id."""
    answers = standing(answers)
    reliability, considered = estimate(answers)
    votes: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for answer in answers:
        weight = considered.get(answer, reliability.get(answer.annotator, TRUST))
        votes[answer.id].append((GRADES[answer.answer], weight))
    combined = {}
    for question, cast in votes.items():
        total = sum(weight for _, weight in cast)
        belief = sum(grade * weight for grade, weight in cast) / total
        combined[question] = Consensus(round(belief, 2), round(min(1.0, total / TRUST), 2))
    return combined


def overlapping(answers: list[Answer]) -> list[Answer]:
    counts = Counter(answer.id for answer in answers)
    return [answer for answer in answers if counts[answer.id] > 1]


def estimate(answers: list[Answer]) -> tuple[dict[str, float], dict[Answer, float]]:
    """Each annotator's reliability, and the chance that each answer was a considered one, where others answered too."""
    answers = overlapping(answers)
    if not answers:
        return {}, {}
    ids, question = np.unique([answer.id for answer in answers], return_inverse=True)
    names, annotator = np.unique([answer.annotator for answer in answers], return_inverse=True)
    grade = np.array([list(GRADES).index(answer.answer) for answer in answers])
    # Two who always say yes always agree. Doubt them from the start, unless nobody's answers vary.
    variety = np.array([_VALUES[grade[annotator == number]].var() + 0.01 for number in range(len(names))])
    considered = TRUST * (variety / variety.max())[annotator]
    base_rates = np.full(len(GRADES), 1 / len(GRADES))
    for _ in range(ROUNDS):
        reliability = np.bincount(annotator, considered) + TRUST * TRUST_ANSWERS
        reliability /= np.bincount(annotator) + TRUST_ANSWERS
        habits = np.full((len(names), len(GRADES)), 0.5)
        np.add.at(habits, (annotator, grade), 1 - considered)
        habits = HABIT * habits / habits.sum(axis=1, keepdims=True) + (1 - HABIT) / len(GRADES)

        with_care = reliability[annotator, None] * _CONSIDERED[:, grade].T  # [answer, true grade]
        likelihood = with_care + ((1 - reliability[annotator]) * habits[annotator, grade])[:, None]
        scores = np.tile(np.log(base_rates), (len(ids), 1))
        np.add.at(scores, question, np.log(likelihood))
        truth = np.exp(scores - scores.max(axis=1, keepdims=True))
        truth /= truth.sum(axis=1, keepdims=True)
        considered = (truth[question] * with_care / likelihood).sum(axis=1)
        base_rates = (truth.sum(axis=0) + 2) / (len(ids) + 2 * len(GRADES))
    return (
        dict(zip(names.tolist(), reliability.tolist(), strict=True)),
        dict(zip(answers, considered.tolist(), strict=True)),
    )
