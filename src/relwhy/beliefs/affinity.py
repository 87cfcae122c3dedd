"""Self-training: each relation starts from its description and examples, and moves to the sentences that it wins."""

import numpy as np

from relwhy.beliefs.encoder import Flags, Vectors
from relwhy.beliefs.regimes import regime
from relwhy.beliefs.sample import Sample

DESCRIPTION = 0.5  # The description's weight beside the sentences.
LABELLED = 1.5  # A labelled sentence's weight beside one that was won.


def compete(logits: Vectors, symmetric: Flags, picked: bool) -> Vectors:
    """The chance of each relation at each sighting, against none, the opposite direction and, if picked, the others."""
    odds = np.exp(np.minimum(logits, 12)).reshape(len(logits), 2, -1)
    odds[symmetric] = odds[symmetric].max(axis=1, keepdims=True)
    either = odds.sum(axis=1, keepdims=True)
    either[symmetric] /= 2
    odds /= 1 + (either.sum(axis=0) if picked else either)
    return odds.reshape(logits.shape)


def self_train(sample: Sample, whitening: Vectors, described: Vectors, picked: bool) -> Vectors:
    """Weights, and a constant, for each relation's logit over the sample's `base`."""
    features, base, hinted = sample.features, sample.base, np.square(np.maximum(*sample.hints))
    rounds, sharpness, share, *_ = regime(picked)
    centre = features.mean(axis=0)

    def standardised(weights: Vectors, scores: Vectors | None = None) -> tuple[Vectors, Vectors]:
        scores = weights @ features.T - weights @ centre[:, None] if scores is None else scores
        deviation = np.sqrt(np.einsum("ij,ij->i", scores, scores) / len(features))[:, None] + 1e-6
        return weights / deviation, scores / deviation

    def towards(chances: Vectors, trust: Vectors | float) -> tuple[Vectors, Vectors]:
        found, scores = standardised((chances @ features - chances.sum(axis=1, keepdims=True) * centre) @ whitening)
        found, scores = standardised(DESCRIPTION * described + trust * found, DESCRIPTION * like + trust * scores)
        return sharpness * found, sharpness * scores

    described, like = standardised(described)
    targets, weights = sample.lessons.targets(sharpness * like + base)
    examples = np.maximum(targets * np.minimum(weights, 1), hinted)
    count = examples.sum(axis=1, keepdims=True)
    wanted = count + min(share, 1 / len(base)) * np.exp(base).sum(axis=1, keepdims=True)
    found, scores = towards(examples, count / (count + 3))
    shift = np.full_like(wanted, -5)
    for done in range(rounds + 1):
        for _ in range(3):
            chances = compete(scores + base + shift, sample.symmetric, picked)
            shift += np.log(wanted / (chances.sum(axis=1, keepdims=True) + 1e-9))
        if done < rounds:
            targets, weights = sample.lessons.targets(scores + base)
            taught, won = np.minimum(1, 2 * weights), np.maximum(chances, hinted) * (1 - sample.absent)
            # A labelled sentence pulls as an example, and again by how wrong the model is about it.
            found, scores = towards((1 - taught) * won + taught * LABELLED * (2 * targets - chances), 1)
    return np.hstack([found, shift - found @ centre[:, None]]).astype(np.float32)
