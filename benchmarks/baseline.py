"""The speed to beat: bert-base in PyTorch, with entity markers and length-sorted batches."""

import time
from collections.abc import Sequence

import torch

from benchmarks.markers import MarkerClassifier, marked
from relwhy.records import Mention

TRIAL = 32  # Sentences that decide between the precisions; emulated bf16 is too slow to run on them all.


def seconds(classifier: MarkerClassifier, mentions: Sequence[Mention]) -> float:
    start = time.perf_counter()
    classifier.predict([marked(mention) for mention in mentions])
    return time.perf_counter() - start


def precisions(mentions: Sequence[Mention]) -> dict[str, float]:
    """Seconds per sentence in fp32 and bf16. One that loses the trial threefold is timed on the trial alone."""
    models = {
        name: MarkerClassifier("google-bert/bert-base-uncased", [str(n) for n in range(19)]).to(dtype)
        for name, dtype in (("fp32", torch.float32), ("bf16", torch.bfloat16))
    }
    for model in models.values():
        seconds(model, mentions[:2])
    trial = {name: seconds(model, mentions[:TRIAL]) / len(mentions[:TRIAL]) for name, model in models.items()}
    return {
        name: trial[name] if trial[name] > 3 * min(trial.values()) else seconds(model, mentions) / len(mentions)
        for name, model in models.items()
    }


def pair_classifier_seconds(mentions: Sequence[Mention]) -> float:
    return min(precisions(mentions).values()) * len(mentions)
