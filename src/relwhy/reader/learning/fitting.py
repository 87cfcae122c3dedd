"""Training a network to the end: early stopping, calibration and export."""

import hashlib
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec
import numpy as np
import torch

from relwhy.reader.columns import Columns
from relwhy.reader.config import Config
from relwhy.reader.correcting import pack_anchors
from relwhy.reader.folder import ANCHORS, Folder
from relwhy.reader.learning.building import start_afresh, start_from
from relwhy.reader.learning.calibration import calibrate, engine_of
from relwhy.reader.learning.checkpoint import Checkpoint
from relwhy.reader.learning.distilling import imitations, variations
from relwhy.reader.learning.examples import Example, Group, at_most, group_examples
from relwhy.reader.learning.export import export
from relwhy.reader.learning.game import Game
from relwhy.reader.learning.int8 import to_int8, watch_peaks
from relwhy.reader.learning.swapping import Swapper
from relwhy.reader.learning.trainer import Trainer
from relwhy.reader.options import TrainOptions
from relwhy.reader.presets import Settings
from relwhy.reader.reading import Passes
from relwhy.records import Mention

PATIENCE = 3  # Epochs without a better dev loss, counted once half of the schedule is over.
CLOSING, GENTLE = 3, 0.25  # The epochs on the dev split, and their share of the learning rate.
MAX_ANCHORS = 1000
SWAPPED = 0.5  # Of the sentences in an epoch.

log = logging.getLogger("relwhy")


class Fitting:
    """A network, new or from a `base` model, and the mentions that it is to learn."""

    def __init__(
        self,
        train: Sequence[Mention],
        dev: Sequence[Mention],
        settings: Settings,
        base: tuple[Folder, Config] | None,
        options: TrainOptions,
    ) -> None:
        self.seed, self.options, threads = options.get("seed", 0), options, options.get("threads")
        torch.manual_seed(self.seed)
        torch.set_num_threads(threads or torch.get_num_threads())
        if base:
            network, vocabulary = start_from(*base, settings.dropout)
        else:
            network, vocabulary = start_afresh([*train, *dev], settings, options.get("none_label"))
        self.network, self.config = network.to("cuda" if torch.cuda.is_available() else "cpu"), vocabulary.config
        self.passes = Passes(engine_of(network), vocabulary)
        grouped = partial(group_examples, vocabulary=vocabulary, columns=Columns(self.config))
        self.groups, self.held_out = grouped(train), grouped(dev)
        swapper = Swapper(train) if self.config.types else None
        made = variations(train, vocabulary, network.text.table.weight, self.seed)
        extra = imitations(teacher, made, vocabulary, threads) if (teacher := options.get("teacher")) else []

        def draw(rng: random.Random) -> list[Group]:
            """Where a type says what an entity is, swapping names keeps the network from learning pairs by heart."""
            return (grouped(swapper(rng, SWAPPED)) if swapper else self.groups) + extra

        self.trainer = Trainer(Game(network, vocabulary, settings), draw, self.seed, options.get("epochs"))
        run = msgspec.json.encode([train, dev, settings, self.config, self.seed, self.trainer.steps])
        self.name = hashlib.sha256(run).hexdigest()[:16]

    def train(self, scratch: Path) -> None:
        examples = list(chain(*self.held_out))
        run_epochs(Checkpoint(scratch / f"{self.name}.safetensors", self.trainer), self.passes, examples, self.options)
        if examples:
            self.config, _ = calibrate(self.passes, examples)

    def learn_dev(self) -> None:
        """A few gentle epochs on the dev split, beside as many passages that the network has seen."""
        trainer, game, progress = self.trainer, self.trainer.game, self.options.get("progress")
        gentle = replace(game.settings, rate=GENTLE * game.settings.rate, head_rate=GENTLE * game.settings.head_rate)

        def draw(rng: random.Random) -> list[Group]:
            return self.held_out + at_most(len(self.held_out), self.groups, rng)

        closing = Trainer(Game(self.network, game.vocabulary, gentle), draw, self.seed, min(trainer.epochs, CLOSING))
        closing.optimizer = trainer.optimizer
        for _ in chain.from_iterable(map(closing.finish_epoch, range(closing.epochs))):
            if progress:
                progress(closing.step, closing.steps)

    def model(self) -> tuple[Config, dict[str, bytes]]:
        """The config and the files of the network as it now is."""
        with watch_peaks(self.network) as peaks:
            sample = anchors(self.passes, list(chain(*self.groups)), self.seed)
        config, files = export(to_int8(self.network, peaks), self.passes.vocabulary, self.config)
        return config, files | {ANCHORS: sample}


def run_epochs(checkpoint: Checkpoint, passes: Passes, held_out: Sequence[Example], options: TrainOptions) -> None:
    trainer, progress = checkpoint.trainer, options.get("progress")
    if trainer.step:
        log.info("Resuming at step %d of %d.", trainer.step, trainer.steps)
    unscored = (trainer.epochs + 1) // 2
    for epoch in range(trainer.epochs):
        for _ in trainer.finish_epoch(epoch):
            checkpoint.save_if_due()
            if progress:
                progress(trainer.step, trainer.steps)
        losses = checkpoint.dev_losses
        if held_out and epoch == unscored + len(losses):
            checkpoint.note_epoch(calibrate(passes, held_out)[1])
            log.info("Epoch %d of %d: dev loss %.4f.", epoch + 1, trainer.epochs, losses[-1])
            if min(losses) not in losses[-PATIENCE:] and epoch + 1 < trainer.epochs:
                log.info("Stopping early: the dev loss has stopped falling.")
                break
    checkpoint.use_best()


def anchors(passes: Passes, examples: Sequence[Example], seed: int) -> bytes:
    """At least half of them are related pairs, where the data has so many."""
    shuffled = random.Random(seed).sample(examples, len(examples))
    related = [example for example in shuffled if example.related][: MAX_ANCHORS // 2]
    sample = list(dict.fromkeys(related + shuffled))[:MAX_ANCHORS]
    pairs = [example.pair for example in sample]
    sentence, words, _ = passes.sentences(pairs, passes.vocabulary.config.max_words)
    columns = np.array([1 + example.target[1:].argmax() if example.related else 0 for example in sample])
    return pack_anchors([sentence, passes.rationales(pairs, words)], columns)
