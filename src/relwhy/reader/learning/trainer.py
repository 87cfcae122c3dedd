"""The training loop. Every random draw comes from the seed and the step, so a resumed run repeats a whole one."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice

import numpy as np
import torch

from relwhy.reader.learning.examples import Group, batches
from relwhy.reader.learning.game import Game
from relwhy.reader.learning.tagger import tagger_loss

REFERENCE_TEXTS = 8000
WARM_UP = 0.06

Draw = Callable[[random.Random], Sequence[Group]]  # The passages of one epoch.


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Trainer:
    def __init__(self, game: Game, draw: Draw, seed: int, epochs: int | None = None) -> None:
        self.game, self.draw, self.seed = game, draw, seed
        settings, network, groups = game.settings, game.network, draw(random.Random(0))
        texts = len(batches(groups, 1, random.Random(0)))
        self.epochs = epochs or min(max(round(settings.epochs * math.sqrt(REFERENCE_TEXTS / texts)), 2), 30)
        # Small batches give little data enough steps, and a passage with many pairs counts as several.
        pairs = min(sum(map(len, groups)) / len(groups), 4)
        self.batch_size = max(4, min(round(settings.batch_size / pairs), texts // 16))
        self.steps_per_epoch = math.ceil(texts / self.batch_size)
        self.steps = self.epochs * self.steps_per_epoch
        self.step = 0

        text = [p for name, p in network.named_parameters() if p.requires_grad and name.startswith("text.")]
        heads = [p for name, p in network.named_parameters() if not name.startswith("text.")]
        parts = [{"params": text, "lr": settings.rate}, {"params": heads, "lr": settings.head_rate}]
        self.optimizer = torch.optim.Adagrad(parts) if settings.word_vectors else torch.optim.AdamW(parts, fused=True)

    def finish_epoch(self, epoch: int) -> Iterator[None]:
        """Take the steps that are left of an epoch, pausing after each."""
        done, rng = self.step - epoch * self.steps_per_epoch, random.Random(f"{self.seed} {epoch}")
        for batch in islice(cycle(batches(self.draw(rng), self.batch_size, rng)), done, self.steps_per_epoch):
            self._learn(batch)
            self.step += 1
            yield

    def _learn(self, batch: list[Group]) -> None:
        game, settings = self.game, self.game.settings
        rng = np.random.default_rng([self.seed, self.step])
        torch.manual_seed(rng.integers(2**63))
        for part, rate in zip(self.optimizer.param_groups, (settings.rate, settings.head_rate), strict=True):
            part["lr"] = rate * self._pace()
        game.network.train()
        with torch.autocast(game.device.type, torch.bfloat16, has_bfloat16(game.device) and not settings.word_vectors):
            loss = game.loss(batch, rng)
            if game.vocabulary.config.has_tagger:
                loss = loss + tagger_loss(game, batch[::2])
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(game.network.parameters(), 1.0, foreach=True)
        self.optimizer.step()

    def _pace(self) -> float:
        if self.game.settings.word_vectors:
            return 0.9 ** (self.step // self.steps_per_epoch)
        done = (self.step + 0.5) / self.steps
        return min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
