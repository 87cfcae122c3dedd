"""Is anything fitted to SemEval? Default training on four fifths of other data, beside a plain marker classifier."""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

from benchmarks.markers import MarkerClassifier, marked
from benchmarks.semeval import DATA, load, macro_f1
from relwhy import Reader
from relwhy.reader.presets import MINILM

FILES = {"fewrel": "fewrel/val_wiki.json", "wiki80": "wiki80/dev.txt"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=FILES)
    mentions = load(DATA / FILES[parser.parse_args().name])
    random.seed(0)
    random.shuffle(mentions)
    test, train = mentions[: len(mentions) // 5], mentions[len(mentions) // 5 :]

    with TemporaryDirectory() as scratch:
        reader = Reader.train(train, Path(scratch, "model"))
        print(f"relwhy: {reader.evaluate(test).macro_f1:.1f} macro-F1", flush=True)
    torch.manual_seed(0)
    plain = MarkerClassifier(MINILM, reader.labels)
    plain.fit(train, marked, epochs=5)
    print(f"Plain classifier: {macro_f1(test, plain.predict([marked(mention) for mention in test])):.1f} macro-F1")


if __name__ == "__main__":
    main()
