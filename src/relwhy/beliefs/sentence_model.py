"""The default model: how far each sentence states each relation.

Its first guess is the self-trained affinity, or the reader's label or a rule's paraphrase where there is one.
A logistic model over the same features corrects that guess, trained on the facts and formulae.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from relwhy.beliefs.affinity import compete, self_train
from relwhy.beliefs.descent import Grounded, Objective, descend, logit, sigmoid
from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.evidence import Evidence, Hints
from relwhy.beliefs.lessons import Lesson, spread
from relwhy.beliefs.regimes import regime
from relwhy.beliefs.sample import Sample
from relwhy.beliefs.scores import Scores
from relwhy.logic import Floats
from relwhy.logic.pairs import NO_PAIRS

MAX_TAUGHT = 10_000  # Observations with a lesson that are trained on.
GROUNDINGS, FORMULA = 2000, 0.3  # The groundings of each rule that are trained on, and the weight of one.
TRUST = 0.4  # The most that affinity gives a relation with no examples: it takes an example to be believed.
AGREED, OPINION = 0.3, 300  # The affinity at which a paraphrase counts in full; the observations that it takes to tell.
STEPS = 20
CHUNK = 4096  # Observations read at a time.
SPREAD, CONSTANT, SLOPE = 3.0, 1.0, 0.05  # Deviations of the parameters' priors.


@dataclass(frozen=True)
class SentenceModel:
    """The arrays have a row for each relation. `trust` is the most that affinity alone may give."""

    relations: list[str]
    picked: bool
    affinity: Vectors
    trust: Vectors
    slope: Vectors
    correction: Vectors

    def read(self, evidence: Evidence, out: Vectors) -> None:
        """Fills a row of `out` for each relation."""
        weights, size = np.vstack([self.affinity, self.correction]), len(evidence.table)
        symmetric = evidence.symmetric(self.relations)
        for start in range(0, size, CHUNK):
            observations = slice(start, min(start + CHUNK, size))
            sightings = np.concatenate([np.arange(start, observations.stop) + offset for offset in (0, size)])
            logits, correction = np.split(evidence.corpus.times(weights, observations), 2)
            guess = self.trust * compete(logits + evidence.base(self.relations, sightings), symmetric, self.picked)
            guess = logit(_hinted(guess, evidence.hints(self.relations, sightings), size))
            read = sigmoid(self.slope * guess + correction).reshape(len(out), 2, -1)
            out.reshape(len(out), 2, size)[:, :, observations] = read


def train(evidence: Evidence, lessons: Sequence[Lesson], draft: tuple[Scores, Vectors] | None = None) -> SentenceModel:
    """Given a `draft` of the beliefs in pairs and in sentences, the formulae are trained on too."""
    corpus, guidance, table = evidence.corpus, evidence.guidance, evidence.table
    picked = corpus.plausibility.picked
    taught = np.concatenate([NO_PAIRS, *(lesson.sightings for lesson in lessons)]) % len(table)
    taught = spread(np.unique(taught), MAX_TAUGHT)
    described = np.array([corpus.likeness(name, guidance.declarations.get(name)) for name in guidance.relations])
    affinity = self_train(
        Sample(evidence, lessons, np.union1d(taught, corpus.background)),
        corpus.whitening,
        described,
        picked,
    )

    labelled = corpus.background[table.absences[corpus.background] > 0]
    anchors = spread(corpus.background, regime(picked).anchors)
    sample = Sample(evidence, lessons, np.unique(np.concatenate([taught, labelled, anchors])))
    logits = affinity[:, :-1] @ sample.features.T + affinity[:, -1:] + sample.base
    targets, weights = sample.lessons.targets(logits)
    examples = (targets * weights).sum(axis=1, keepdims=True)
    trust = TRUST + regime(picked).earned * examples / (examples + 20)
    guess = _hinted(trust * compete(logits, sample.symmetric, picked), sample.hints, len(table))
    targets = np.where(weights > 0, targets, guess * (sample.absent == 0))
    weights = np.where(weights > 0, weights, np.maximum(sample.absent, _anchoring(lessons, guidance.relations, picked)))
    formulae = (
        [
            Grounded.of(rule, draft[0], partial(sample.cells, draft[1]), GROUNDINGS, bool(rule.forbidden))
            for rule in guidance.formulae.rules
        ]
        if draft
        else []
    )
    objective = Objective(targets.ravel(), weights.ravel(), [rule for rule in formulae if rule.cells], FORMULA)
    return SentenceModel(
        guidance.relations, picked, affinity, trust, *_correct(sample.features, logit(guess), objective)
    )


def _anchoring(lessons: Sequence[Lesson], relations: Sequence[str], picked: bool) -> Vectors:
    """Anchors stand in for what is false, so they give way as answers say what is."""
    denials = Counter(lesson.relation for lesson in lessons if lesson.share < 0.5)
    first, last = regime(picked).anchor
    return np.array([[last + (first - last) / (1 + denials[relation])] for relation in relations], np.float32)


def _hinted(guess: Vectors, hints: Hints, size: int) -> Vectors:
    """A paraphrase is judged by its pattern alone, so it counts only as far as the names and the sentence agree."""
    agreement = np.minimum(1, guess / AGREED + (OPINION / (OPINION + size)) ** 2)
    return np.maximum(np.maximum(guess, hints.claimed), hints.paraphrased * agreement)


def _correct(features: Vectors, guess: Vectors, objective: Objective) -> tuple[Vectors, Vectors]:
    """Each relation's slope on the guess, its weights and its constant. None is shared, or answers would spill over."""
    scales = np.array([SLOPE, *[SPREAD] * features.shape[1], CONSTANT], np.float32)

    def unpacked(parameters: Floats) -> tuple[Vectors, Vectors]:
        scaled = parameters.reshape(len(guess), -1) * scales
        return 1 + scaled[:, :1], scaled[:, 1:]

    def backward(gradient: Floats) -> Floats:
        gradient = gradient.reshape(guess.shape)
        parts = [np.einsum("ij,ij->i", gradient, guess), gradient @ features, gradient.sum(axis=1)]
        return np.ravel(np.column_stack(parts) * scales)

    def forward(parameters: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        slope, correction = unpacked(parameters)
        return (slope * guess + correction[:, :-1] @ features.T + correction[:, -1:]).ravel(), backward

    return unpacked(descend(forward, np.zeros(len(guess) * len(scales)), objective, STEPS))
