"""From brat annotations to RDF with default settings: train on the synthesis procedures, score, extract and export."""

import argparse
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import rdflib

from benchmarks.semeval import DATA
from relwhy import Reader
from relwhy.text.pairs import read_pairs

FOLDER = DATA / "materials-brat"


def split(name: str, most: int | None) -> list[Path]:
    return [FOLDER / "data" / f"{stem}.ann" for stem in (FOLDER / f"sfex-{name}-fnames.txt").read_text().split()][:most]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, help="use only so many of each split, for a quick check")
    parser.add_argument("--epochs", type=int, help="in place of the default, for a quick check")
    options = parser.parse_args()
    train, dev, test = (
        [mention for file in split(name, options.documents) for mention in read_pairs(file)]
        for name in ("train", "dev", "test")
    )
    with TemporaryDirectory() as scratch:
        model, texts, facts = (Path(scratch, name) for name in ("model", "texts", "facts.ttl"))
        result = Reader.train(train, model, dev=dev, epochs=options.epochs).evaluate(test)
        print(f"Test split, entities given: micro-F1 {result.micro_f1:.1f}, macro-F1 {result.macro_f1:.1f}")
        texts.mkdir()
        for file in split("test", options.documents):  # Without their annotations, so that the tagger must work.
            (texts / f"{file.stem}.txt").write_bytes(file.with_suffix(".txt").read_bytes())
        subprocess.run([sys.executable, "-m", "relwhy", "extract", texts, "--model", model, "--out", facts], check=True)
        print(f"The export holds {len(rdflib.Graph().parse(facts)):,} RDF triples")


if __name__ == "__main__":
    main()
