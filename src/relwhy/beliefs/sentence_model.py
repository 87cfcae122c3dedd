"""The default model: how far each sentence states each relation.

Its first guess is the self-trained affinity, or the reader's label or a rule's paraphrase where there is one.
A logistic model over the same features corrects that guess, trained on the facts and formulae.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from relwhy.beliefs.affinity import compete, self_train
from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.descent import Grounded, Objective, descend, logit, sigmoid
from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.evidence import Evidence
from relwhy.beliefs.lessons import Lesson, Lessons, spread
from relwhy.beliefs.scores import Scores
from relwhy.logic import Column, Floats, Pairs
from relwhy.logic.pairs import NO_PAIRS, Ints

MAX_TAUGHT = 10_000  # Observations with a lesson that are trained on.
ANCHORS, ANCHOR = 600, 0.1  # Unlabelled observations that hold the first guess in place, and their weight.
FORMULA = 0.3
STEPS = 20
SPREAD, BIAS, SHARED = 5.0, 1.0, (0.2, 1.0)  # Prior deviations: weights, constants, and the shared slope and constant.
TRUST = 0.4


@dataclass(frozen=True)
class SentenceModel:
    """The arrays have a row for each relation. `trust` is the most that affinity alone may give."""

    relations: tuple[str, ...]
    affinity: Vectors
    trust: Vectors
    slope: Vectors
    correction: Vectors

    def read(self, corpus: Corpus, evidence: Evidence) -> Vectors:
        everything = slice(None)
        logits = corpus.times(self.affinity) + evidence.base(self.relations, everything)
        guess = self.trust * compete(logits, evidence.symmetric(self.relations))
        guess = logit(np.maximum(guess, evidence.hints(self.relations, everything)))
        return sigmoid(self.slope * guess + corpus.times(self.correction))


def train(
    corpus: Corpus, evidence: Evidence, lessons: Sequence[Lesson], draft: Scores | None, read: Vectors | None
) -> SentenceModel:
    """With a `draft` of the beliefs, and the sentences as it `read` them, the formulae are trained on too."""
    table, relations = corpus.table, tuple(evidence.guidance.relations)
    taught = spread(
        np.unique(np.concatenate([NO_PAIRS, *(lesson.sightings for lesson in lessons)]) % len(table)), MAX_TAUGHT
    )
    symmetric = evidence.symmetric(relations)

    def sample(observations: Ints) -> tuple[Ints, Vectors, Vectors, Vectors, Vectors, Lessons]:
        sightings = np.concatenate([observations, observations + len(table)])
        places = np.full(2 * len(table), -1)
        places[sightings] = np.arange(len(sightings))
        absent = np.array([relation in table.known for relation in relations])[:, None] * table.absences[sightings]
        return (
            places,
            corpus.directed(observations),
            evidence.base(relations, sightings),
            evidence.hints(relations, sightings),
            absent.astype(np.float32),
            Lessons.on(lessons, relations, places),
        )

    _, features, base, hints, absent, placed = sample(np.union1d(taught, corpus.background))
    described = np.array(
        [corpus.likeness(relation, evidence.guidance.declarations.get(relation)) for relation in relations]
    )
    affinity = self_train(features, corpus.whitening, described, base, symmetric, placed, hints, absent)

    labelled = corpus.background[table.absences[corpus.background] > 0]
    places, features, base, hints, absent, placed = sample(
        np.unique(np.concatenate([taught, labelled, spread(corpus.background, ANCHORS)]))
    )
    logits = affinity[:, :-1] @ features.T + affinity[:, -1:] + base
    targets, weights = placed.targets(logits)
    examples = (targets * weights).sum(axis=1, keepdims=True)
    trust = TRUST + 0.5 * examples / (examples + 20)
    guess = np.maximum(trust * compete(logits, symmetric), hints)
    untaught = weights == 0
    targets = np.where(untaught, guess * (absent == 0), targets)
    weights = np.where(untaught, np.maximum(absent, ANCHOR), weights)

    def cells(column: Column, pairs: Pairs) -> Ints:
        """A pair's cell is its best sentence in the sample."""
        found = np.full(len(pairs), -1)
        if not column.phrase and column.name in relations and read is not None:
            row, (sightings, which) = relations.index(column.name), table.sightings(pairs)
            order = np.argsort(read[row, sightings])
            order = order[(places[sightings[order]] >= 0) & table.asserted[sightings[order]]]
            found[which[order]] = row * len(features) + places[sightings[order]]
        return found

    formulae = [Grounded.of(rule, draft, cells) for rule in evidence.guidance.formulae.rules] if draft else []
    objective = Objective(targets.ravel(), weights.ravel(), [formula for formula in formulae if formula.cells], FORMULA)
    return SentenceModel(relations, affinity, trust, *_correct(features, logit(guess), objective))


def _correct(features: Vectors, guess: Vectors, objective: Objective) -> tuple[Vectors, Vectors]:
    """The slope on the guess, shared by all relations, and each one's weights and constant."""
    shape = (len(guess), features.shape[1] + 1)
    scales = np.array([SPREAD] * features.shape[1] + [BIAS], np.float32)

    def unpacked(parameters: Floats) -> tuple[Vectors, Vectors]:
        correction = parameters[2:].reshape(shape) * scales
        correction[:, -1] += SHARED[1] * parameters[1] / 4
        return 1 + SHARED[0] * parameters[:1] / 4, correction

    def backward(gradient: Floats) -> Floats:
        gradient = gradient.reshape(guess.shape)
        own = np.hstack([gradient @ features, gradient.sum(axis=1, keepdims=True)]) * scales
        return np.concatenate([[SHARED[0] * np.vdot(gradient, guess) / 4, SHARED[1] * gradient.sum() / 4], own.ravel()])

    def forward(parameters: Floats):
        slope, correction = unpacked(parameters)
        return (slope * guess + correction[:, :-1] @ features.T + correction[:, -1:]).ravel(), backward

    return unpacked(descend(forward, np.zeros(2 + shape[0] * shape[1]), objective, STEPS))
