"""Training a network to the end: early stopping, calibration and export."""

import hashlib
import logging
import random
from collections.abc import Sequence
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
from relwhy.reader.learning.examples import Example, Group, group_examples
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
MAX_ANCHORS = 1000
SWAPPED = 0.5  # Of the sentences in an epoch.

log = logging.getLogger("relwhy")


def fit(
    train: Sequence[Mention],
    dev: Sequence[Mention],
    settings: Settings,
    base: tuple[Folder, Config] | None,
    scratch: Path,
    options: TrainOptions,
) -> tuple[Config, dict[str, bytes]]:
    seed = options.get("seed", 0)
    torch.manual_seed(seed)
    torch.set_num_threads(options.get("threads") or torch.get_num_threads())
    if base:
        network, vocabulary = start_from(*base, settings.dropout)
    else:
        network, vocabulary = start_afresh([*train, *dev], settings, options.get("none_label"))
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    columns = Columns(vocabulary.config)
    groups = group_examples(train, vocabulary, columns)
    held_out = [example for group in group_examples(dev, vocabulary, columns) for example in group]
    swapper = Swapper(train) if vocabulary.config.types else None
    made = variations(train, vocabulary, network.text.table.weight, seed)
    extra = imitations(teacher, made, vocabulary, options.get("threads")) if (teacher := options.get("teacher")) else []

    def draw(rng: random.Random) -> list[Group]:
        """Where a type says what an entity is, swapping names keeps the network from learning pairs by heart."""
        return (group_examples(swapper(rng, SWAPPED), vocabulary, columns) if swapper else groups) + extra

    trainer = Trainer(Game(network, vocabulary, settings), draw, seed, options.get("epochs"))
    passes = Passes(engine_of(network), vocabulary)

    run = msgspec.json.encode([train, dev, settings, vocabulary.config, seed, trainer.steps])
    checkpoint = Checkpoint(scratch / f"{hashlib.sha256(run).hexdigest()[:16]}.safetensors", trainer)
    run_epochs(checkpoint, passes, held_out, options)
    config = calibrate(passes, held_out)[0] if held_out else vocabulary.config
    with watch_peaks(network) as peaks:
        sample = anchors(passes, [example for group in groups for example in group], seed)
    config, files = export(to_int8(network, peaks), vocabulary, config)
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
