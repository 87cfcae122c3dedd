"""Fitting confidence to the dev split."""

from collections.abc import Sequence

import numpy as np
import torch
from msgspec.structs import replace

from relwhy.reader.arrays import Floats, Ints
from relwhy.reader.config import Blend, Config
from relwhy.reader.engine import Engine
from relwhy.reader.learning.examples import Example
from relwhy.reader.learning.losses import label_loss
from relwhy.reader.learning.network import Network
from relwhy.reader.reading import Passes

PRIOR = 5.0  # Holds a small dev split's weights near their defaults.


def engine_of(network: Network) -> Engine:
    @torch.no_grad()
    def run(graph: str, tokens: Ints, bounds: Ints) -> list[Floats]:
        inputs = (torch.from_numpy(array).to(network.tags.weight.device) for array in (tokens, bounds))
        return [output.cpu().numpy() for output in getattr(network.eval(), graph)(*inputs)]

    return Engine(run)


def calibrate(passes: Passes, examples: Sequence[Example]) -> tuple[Config, float]:
    """The config with its blends and threshold fitted, and the mean loss that they give."""
    config = passes.vocabulary.config
    pairs = [example.pair for example in examples]
    (sentence, _), words, _ = passes.sentences(pairs, config.max_words)
    rationale = passes.rationales(pairs, words).logits
    target, known = np.array([x.target for x in examples]), np.array([x.known for x in examples])

    def fit(first: Floats, default: Blend) -> tuple[Blend, float]:
        parts = torch.from_numpy(np.stack([first, rationale, np.eye(1, first.shape[1]) + 0 * first], -1)).float()
        start = torch.tensor([default.sentence, default.rationale, default.none])
        weights = start.clone().requires_grad_()
        optimizer = torch.optim.LBFGS([weights], line_search_fn="strong_wolfe")

        def total() -> torch.Tensor:
            optimizer.zero_grad()
            losses = label_loss(parts @ weights, torch.from_numpy(target), torch.from_numpy(known), config.several)
            loss = (losses.sum() + PRIOR * (weights - start).square().sum()) / len(examples)
            torch.autograd.backward(loss)
            return loss

        optimizer.step(total)
        return Blend(*(round(weight, 4) for weight in weights.tolist())), total().item()

    both, loss = fit(sentence, Blend(0.5, 0.5))
    alone, _ = fit(0 * sentence, Blend(0.0, 1.0))
    config = replace(config, both=both, alone=alone)
    if config.several:
        logits = both(sentence, rationale)
        chances = torch.from_numpy(logits[:, 1:] - logits[:, :1]).sigmoid().numpy()
        config = replace(config, threshold=best_threshold(chances[known[:, 1:]], target[:, 1:][known[:, 1:]]))
    return config, loss


def best_threshold(chances: Floats, truth: Floats) -> float:
    """For calibrated probabilities, F1 peaks at a threshold of half the best F1; that is steadier than a search."""
    order = np.argsort(-chances)
    f1 = 2 * truth[order].cumsum() / (np.arange(1, len(order) + 1) + truth.sum())
    return round(float(np.clip(f1.max() / 2, 0.25, 0.5)), 3)
