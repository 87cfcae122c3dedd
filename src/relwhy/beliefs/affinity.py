"""Self-training: each relation starts from its description and examples, and moves to the sentences that it wins.

Relations compete for sentences, and each may win only its share of the plausible ones.
"""

import numpy as np

from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.sample import Sample
from relwhy.logic import Floats

ROUNDS = 4
SHARPNESS = 2.0  # Logits per standard deviation of affinity.
DESCRIPTION = 0.5  # The description's weight beside the sentences.
LABELLED = 2.0  # A labelled sentence's weight beside one that was won.
MAX_SHARE = 0.06
KEEP = 1.0
HP = 2
CROWD = 0


def compete(logits: Vectors, symmetric: Floats) -> Vectors:
    """The chance of each relation at each sighting, against no relation, the others and the opposite direction."""
    odds = np.exp(np.minimum(logits, 12)).reshape(len(logits), 2, -1)
    if symmetric.any():
        odds[symmetric] = odds[symmetric].max(axis=1, keepdims=True)
    total = 1 + (np.where(symmetric, 0.5, 1).astype(np.float32) @ odds.reshape(len(odds), -1)).reshape(2, -1).sum(
        axis=0
    )
    odds /= total
    return odds.reshape(logits.shape)


def self_train(sample: Sample, whitening: Vectors, described: Vectors) -> Vectors:
    """Weights, and a constant, for each relation's logit over the sample's `base`."""
    features, base, lessons, hints, symmetric, absent = (
        sample.features,
        sample.base,
        sample.lessons,
        sample.hints,
        sample.symmetric,
        sample.absent,
    )
    centre = features.mean(axis=0)

    def standardised(weights: Vectors) -> tuple[Vectors, Vectors]:
        scores = weights @ features.T - (weights @ centre)[:, None]
        scale = np.sqrt(np.einsum("ij,ij->i", scores, scores) / len(features))[:, None] + 1e-6
        return weights / scale, scores / scale

    def towards(chances: Vectors, trust: Vectors) -> tuple[Vectors, Vectors]:
        found, scores = standardised((chances @ features - chances.sum(axis=1, keepdims=True) * centre) @ whitening)
        scores = DESCRIPTION * like + trust * scores
        scale = SHARPNESS / (scores.std(axis=1, keepdims=True) + 1e-6)
        return (DESCRIPTION * described + trust * found) * scale, scores * scale

    described, like = standardised(described)
    wanted = min(MAX_SHARE, 1 / len(base)) * np.exp(base).sum(axis=1, keepdims=True)
    targets, weights = lessons.targets(SHARPNESS * like + base)
    examples = np.maximum(targets * np.minimum(weights, 1), hints**HP)
    count = examples.sum(axis=1, keepdims=True)
    wanted = wanted + KEEP * count * (1 - wanted / np.exp(base).sum(axis=1, keepdims=True) * CROWD).clip(0)
    found, scores = towards(examples, count / (count + 3))
    shift = np.full_like(wanted, -5)
    for done in range(ROUNDS + 1):
        for _ in range(3):
            chances = compete(scores + base + shift, symmetric)
            shift += np.log(wanted / (chances.sum(axis=1, keepdims=True) + 1e-9))
        if done < ROUNDS:
            targets, weights = lessons.targets(scores + base)
            taught = np.minimum(1, 2 * weights)
            won = np.maximum(chances, hints**HP) * (1 - absent)
            found, scores = towards((1 - taught) * won + LABELLED * taught * targets, np.ones_like(count))
    return np.hstack([found, shift - found @ centre[:, None]]).astype(np.float32)
