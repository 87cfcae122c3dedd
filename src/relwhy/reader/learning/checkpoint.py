"""Saving a run as it goes, so that the same command picks it up after an interruption."""

import time
from pathlib import Path

import safetensors.torch
from torch import Tensor

from relwhy.files import writing
from relwhy.reader.learning.trainer import Trainer

INTERVAL = 60  # Seconds between saves, at least.
SAVING_SHARE = 0.02  # Of the run's time, at most.


class Checkpoint:
    """The trainer's state, and the weights that have done best on the dev split."""

    def __init__(self, path: Path, trainer: Trainer) -> None:
        self.path, self.trainer = path, trainer
        self.best: dict[str, Tensor] = {}
        self.dev_losses: list[float] = []
        self.due = time.monotonic() + INTERVAL
        if path.exists():
            self._restore()

    def note_epoch(self, loss: float) -> None:
        if not self.dev_losses or loss < min(self.dev_losses):
            self.best = {name: tensor.detach().clone() for name, tensor in self._weights().items()}
        self.dev_losses.append(loss)

    def use_best(self) -> None:
        self.trainer.game.network.load_state_dict(self.best, strict=False)

    def save_if_due(self) -> None:
        if (start := time.monotonic()) < self.due:
            return
        tensors = {f"now:{name}": tensor for name, tensor in self._weights().items()}
        tensors |= {f"best:{name}": tensor for name, tensor in self.best.items()}
        for number, state in self.trainer.optimizer.state_dict()["state"].items():
            tensors |= {f"{number}:{name}": tensor for name, tensor in state.items()}
        notes = {"step": str(self.trainer.step), "losses": " ".join(map(repr, self.dev_losses))}
        try:
            with writing(self.path, overwrite=True) as draft:
                safetensors.torch.save_file({name: x.contiguous() for name, x in tensors.items()}, draft, notes)
        except safetensors.SafetensorError as error:  # It reports a full disk so, and not as an OSError.
            raise OSError(f"{self.path}: {error}. Check the disk's space, and run it again.") from error
        self.due = start + max(INTERVAL, (time.monotonic() - start) / SAVING_SHARE)

    def _weights(self) -> dict[str, Tensor]:
        return {name: weight for name, weight in self.trainer.game.network.named_parameters() if weight.requires_grad}

    def _restore(self) -> None:
        parts: dict[str, dict[str, Tensor]] = {}
        with safetensors.safe_open(self.path, "pt") as file:
            notes = file.metadata()
            for key in file.keys():  # noqa: SIM118
                part, _, name = key.partition(":")
                parts.setdefault(part, {})[name] = file.get_tensor(key).clone()
        self.trainer.game.network.load_state_dict(parts.pop("now"), strict=False)
        self.best = parts.pop("best", {})
        optimizer = self.trainer.optimizer
        optimizer.load_state_dict(optimizer.state_dict() | {"state": {int(n): state for n, state in parts.items()}})
        self.trainer.step, self.dev_losses = int(notes["step"]), [float(loss) for loss in notes["losses"].split()]
