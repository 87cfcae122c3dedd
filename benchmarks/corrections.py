"""Fold 50 corrections into a model, add a relation to it, and try the paper's two "using" corrections."""

import argparse
import random
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.semeval import DATA, TEST, TRAIN, load, macro_f1
from relwhy import Reader, Span
from relwhy.formats import parse_marked
from relwhy.reader.splitting import hold_out
from relwhy.records import Mention

USING = [
    "The [generator] creates electricity using much the same [principle] as the alternator on your car.",
    "The [manufacturer] assembles the order using [parts] supplied by his preferred supplier.",
]


def f1(reader: Reader, mentions: list[Mention]) -> float:
    return macro_f1(mentions, (prediction.label for prediction in reader.predict_all(mentions)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="nominals")
    parser.add_argument("--dev", action="store_true", help="use the dev split in place of the test set")
    arguments = parser.parse_args()
    mentions, base = hold_out(load(TRAIN), 0)[1] if arguments.dev else load(TEST), Reader.load(arguments.model)

    for mention in map(parse_marked, USING):
        start = mention.text.index("using")
        before, after = base.predict(mention), base.predict(replace(mention, rationale=(Span(start, start + 5),)))
        print(f"{mention.head.text}: {before.label} {[w.text for w in before.rationale]}; with 'using': {after.label}")

    wrong = [m for m, p in zip(mentions, base.predict_all(mentions), strict=True) if p.label != m.label]
    corrections = random.Random(0).sample(wrong, 50)
    rest = [mention for mention in mentions if mention not in corrections]
    with TemporaryDirectory() as scratch:
        began = time.perf_counter()
        reader = Reader.train(corrections, Path(scratch, "corrected"), base=arguments.model)
        print(
            f"50 corrections in {time.perf_counter() - began:.1f} s; {reader.evaluate(corrections).accuracy:.0f}% hold"
        )
        print(f"F1 on the other sentences: {f1(base, rest):.2f} before, {f1(reader, rest):.2f} after")

        fewrel = load(DATA / "fewrel" / "val_wiki.json")
        new = [mention for mention in fewrel if mention.label == fewrel[0].label]
        reader = Reader.train(new[:50], Path(scratch, "extended"), base=arguments.model)
        print(f"A new relation from 50 examples: {reader.evaluate(new[50:350]).recall:.0f}% of 300 more are found")
        print(f"F1 on the old relations: {f1(base, mentions):.2f} before, {f1(reader, mentions):.2f} after")


if __name__ == "__main__":
    main()
