"""The losses of equation 6, one value per pair. `sets` counts the candidate sets: the top 0, 1, ... J words."""

import math

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

ABSENT = -1e4


def label_loss(logits: Tensor, target: Tensor, known: Tensor, several: bool) -> Tensor:
    """Equation 1 over the columns that the data speaks of; with `several`, each column against no relation."""
    if not several:
        return -(target * logits.masked_fill(~known, ABSENT).log_softmax(-1)).sum(-1)
    odds = logits[..., 1:] - logits[..., :1]
    losses = binary_cross_entropy_with_logits(odds, target[..., 1:].expand_as(odds), reduction="none")
    return (losses * known[..., 1:]).sum(-1)


def penalties(best: Tensor, sets: int, penalty: float) -> Tensor:
    """P [pairs, sets]: 1 for the best set, `penalty` for the others."""
    return torch.where(torch.arange(sets, device=best.device) == best[:, None], 1.0, penalty)


def generator_loss(scores: Tensor, words: Tensor, own: Tensor, rival: Tensor, wins: Tensor, weights: Tensor) -> Tensor:
    """Each set teaches the Generator its own words where they won, and the adversary's where those did.

    `scores` and `words` are [pairs, tokens]; `own` and `rival` [pairs, sets, tokens]; the rest [pairs, sets].
    """
    winners = torch.where(wins[..., None], own, rival).float()
    losses = binary_cross_entropy_with_logits(scores[:, None].expand_as(winners), winners, reduction="none")
    return ((losses * words[:, None]).sum(-1) * weights).sum(-1)


def selector_loss(set_scores: Tensor, shares: Tensor, won: Tensor) -> Tensor:
    """The Selector learns to agree with the Encoder's shares for the sets, where the best beat the adversary's best."""
    return cross_entropy(set_scores, shares, reduction="none") * won


def encoder_loss(own: Tensor, rival: Tensor, wins: Tensor, rivalry: float, labels: int) -> Tensor:
    """The Encoder learns from its own words, and with `rivalry` to distrust the adversary's where those won.

    The negative term stops at the loss of a blind guess. What `rivalry` leaves goes to learning from the adversary's
    words, which keeps the Encoder honest about words that the Generator would not have picked.
    """
    return own + (1 - rivalry) * rival - rivalry * ~wins * rival.clamp(max=math.log(labels))
