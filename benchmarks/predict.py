"""Sentences a second for `predict`, rationales included, beside the bert-base baseline."""

import argparse
import subprocess
import sys
import time

from benchmarks.baseline import precisions
from benchmarks.semeval import TEST, load
from relwhy import Reader

MOLD = "He had chest pains and [headaches] from [mold] in the bedrooms."


def command_seconds(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "relwhy", *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="nominals")
    model = parser.parse_args().model

    mentions, reader = load(TEST), Reader.load(model)
    reader.predict(MOLD)
    start = time.perf_counter()
    ours = len(list(reader.predict_all(mentions))) / (time.perf_counter() - start)
    whole = len(mentions) / command_seconds("predict", str(TEST), "--json", "--model", model)
    print(f"relwhy: {ours:.0f} sentences a second; {whole:.0f} as a command, start-up included")
    print(f"One sentence from a cold process: {command_seconds('predict', MOLD, '--model', model):.2f} s")
    for name, seconds in precisions(mentions).items():
        print(f"bert-base {name}: {1 / seconds:.1f} a second; relwhy is {ours * seconds:.1f} times as fast")


if __name__ == "__main__":
    main()
