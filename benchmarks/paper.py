"""The `paper` preset against Hsu et al.: Table 1, Figure 2 (cue words given at three stages) and three ablations."""

import argparse
import copy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from matplotlib.figure import Figure

from benchmarks.semeval import TEST, TRAIN, load, macro_f1
from relwhy import Reader
from relwhy.reader import selection
from relwhy.reader.columns import Columns
from relwhy.reader.cues import with_cues
from relwhy.reader.learning.building import start_afresh
from relwhy.reader.learning.calibration import engine_of
from relwhy.reader.learning.examples import group_examples
from relwhy.reader.learning.game import Game, pad
from relwhy.reader.learning.trainer import Trainer
from relwhy.reader.passages import pairs_of
from relwhy.reader.presets import PRESETS
from relwhy.reader.reading import Passes

TABLE_4 = {
    "Cause-Effect": ["from", "cause", "caused", "causes"],
    "Component-Whole": ["of"],
    "Content-Container": ["in"],
    "Entity-Destination": ["to", "into"],
    "Entity-Origin": ["from"],
    "Instrument-Agency": ["use", "uses", "used", "using"],
    "Member-Collection": ["of", "is"],
    "Message-Topic": ["of", "about"],
    "Product-Producer": ["make", "makes", "made"],
}
EPOCHS = 6
CUES_FROM = {"from the start": 0, "while converging": 2, "after converging": 4}


class NoAdversary(Game):
    """The Generator always wins, so it can only reinforce its own draws."""

    def judge(self, examples, own, rival, hidden):
        worth = super().judge(examples, own, own, hidden)
        return torch.stack([worth[0], worth[0] - 1])


class EndToEnd(Game):
    """No sampling and no adversary: the label's gradient reaches the Generator through gates on its top words."""

    def play(self, examples, scores, gains, rng):
        rows, gates = [], []
        for example, row in zip(examples, scores, strict=True):
            words = sorted(selection.rank(example.pair, row.detach().numpy(), self.settings.max_words))
            tokens, (a, b, c, d) = example.pair.alone(example.pair.ranges(words), self.vocabulary)
            places = [place for place in range(len(tokens)) if not (a <= place < b or c <= place < d)]
            rows.append((tokens, [(a, b, c, d)]))
            gates.append(torch.ones(len(tokens)).index_put((torch.tensor(places).long(),), row[words].sigmoid()))
        gate = torch.nn.utils.rnn.pad_sequence(gates, batch_first=True)[..., None]
        with self.network.text.table.register_forward_hook(lambda _, __, out: out * (1 + gate - gate.detach())):
            return self.label_loss(self.network.rationale(*pad(rows, self.device))[0][:, 0], examples)


def scores(game: Game, test: list, *, selector: bool = True) -> tuple[float, float]:
    """Macro-F1 of the whole Encoder and of its rationale part. Without the Selector, all three candidates are read."""
    engine, columns = engine_of(game.network), Columns(game.vocabulary.config)
    if not selector:
        run = engine.run
        engine.run = lambda graph, *inputs: [
            np.ones_like(x) if i == 3 else x for i, x in enumerate(run(graph, *inputs))
        ]
    passes, pairs = Passes(engine, game.vocabulary), pairs_of(test, game.vocabulary)
    (sentence, _), words, _ = passes.sentences(pairs, game.settings.max_words)
    rationale = passes.rationales(pairs, words).logits
    chosen = (columns.probabilities(x, [False] * len(test)).argmax(1) for x in (sentence + rationale, rationale))
    both, alone = (macro_f1(test, [columns.labels[label] for label in labels]) for labels in chosen)
    return both, alone


def new_trainer(kind: type[Game], train: list, vectors: str) -> Trainer:
    settings = replace(PRESETS["paper"], backbone=vectors)
    torch.manual_seed(0)
    network, vocabulary = start_afresh(train, settings, None)
    groups = group_examples(train, vocabulary, Columns(vocabulary.config))
    return Trainer(kind(network, vocabulary, settings), lambda _: groups, seed=0, epochs=EPOCHS)


def table_1(train: list, test: list, vectors: str) -> None:
    with TemporaryDirectory() as scratch:
        reader = Reader.train(train, Path(scratch, "model"), preset="paper", backbone=vectors)
        related = [mention for mention in test if mention.label != "Other"]
        print(f"Official macro-F1: {reader.evaluate(test).macro_f1:.1f} (paper: 89.5)")
        print(f"With the Other sentences dropped: {reader.evaluate(related).macro_f1:.1f}")


def figure_2(train: list, test: list, vectors: str) -> None:
    plain = new_trainer(Game, train, vectors)
    vocabulary = plain.game.vocabulary
    cued = group_examples(with_cues(train, TABLE_4), vocabulary, Columns(vocabulary.config))
    trainers, curves = {"no cue words": plain}, {"no cue words": {}}
    for epoch in range(EPOCHS):
        for name in (name for name, start in CUES_FROM.items() if start == epoch):
            trainers[name] = copy.deepcopy(plain, {id(vocabulary): vocabulary})
            trainers[name].draw = lambda _: cued
            curves[name] = {epoch: curves["no cue words"][epoch]} if epoch else {}
        for name, trainer in trainers.items():
            list(trainer.finish_epoch(epoch))
            curves[name][epoch + 1] = scores(trainer.game, test)
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    panels = figure.subplots(1, 2)
    for (name, curve), marker in zip(curves.items(), "os^d", strict=True):
        print(name, {epoch: f"{both:.1f}, alone {alone:.1f}" for epoch, (both, alone) in curve.items()})
        for axes, values in zip(panels, zip(*curve.values(), strict=True), strict=True):
            axes.plot(list(curve), values, marker=marker, label=name)
    for axes, title in zip(panels, ("Sentence and rationale", "Rationale alone"), strict=True):
        axes.set(title=title, xlabel="Epoch", ylabel="Macro-F1 on the test set")
    panels[0].legend()
    figure.savefig("docs/figures/cue-words.png", dpi=100)


def ablations(train: list, test: list, vectors: str) -> None:
    for name, kind in {"whole": Game, "no adversary": NoAdversary, "end to end": EndToEnd}.items():
        trainer = new_trainer(kind, train, vectors)
        for epoch in range(EPOCHS):
            list(trainer.finish_epoch(epoch))
        variants = {name: kind is not EndToEnd} | ({"no Selector": False} if name == "whole" else {})
        for title, selector in variants.items():
            both, alone = scores(trainer.game, test, selector=selector)
            print(f"{title}: {both:.1f}; from the rationale alone {alone:.1f}", flush=True)


if __name__ == "__main__":
    parts = {"table-1": table_1, "figure-2": figure_2, "ablations": ablations}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("vectors", help="a word2vec or GloVe file; see benchmarks.word_vectors")
    arguments = parser.parse_args()
    parts[arguments.part](load(TRAIN), load(TEST), arguments.vectors)
