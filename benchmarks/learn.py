"""The time and memory of `relwhy learn` on generated tables with 100 rules, at a size and at a tenth of it.

python -m benchmarks.learn [--cells 1000000] [--kinds facts patterns]

A cell is a known fact, or one of 2,000 dependency paths seen with a pair. The encoder's cache starts empty.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from relwhy.project import Project

RELATIONS = 20
NOUNS = "founder chief head member author owner ally rival friend unit arm city seat son heir agent coach pupil spy fan"
PLACES = "board team club firm bank school court party band farm shop port mine mill fund press guild fleet lab inn"
PATHS = [
    f"path#appos|->appos->{noun}->prep->{word}->pobj->{place}->prep->of->pobj->|pobj"
    for noun, place, word in product(NOUNS.split(), PLACES.split(), ("of", "at", "in", "for", "with"))
]


def premise(kind, relation, random):
    if kind == "facts":
        return f"r{random.randrange(RELATIONS, 2 * RELATIONS)}"
    return f"`{PATHS[relation * 100 + random.randrange(20)]}`"


def rules(kind, random):
    """Sixty implications, and ten each of conjunctions, chains, negations and at-most-one rules."""
    for number in range(100):
        r, (a, b) = f"r{number % RELATIONS}", (premise(kind, number % RELATIONS, random) for _ in range(2))
        yield [
            *[f"{a}(X, Y) => {r}(X, Y)"] * 6,
            f"{a}(X, Y) & r{(number + 1) % RELATIONS}(X, Y) => {r}(X, Y)",
            f"0.8: {a}(X, Y) & {b}(Y, Z) => {r}(X, Z)",
            f"{premise(kind, (number + 1) % RELATIONS, random)}(X, Y) => !{r}(X, Y)",
            f"{r}(X, Y) & Y != Z => !{r}(X, Z)",
        ][number // 10]


def lines(kind, cells, random):
    """Each pair has two cells, and each entity about ten pairs."""
    yield from ["subject\trelation\tobject"] if kind == "facts" else []
    for _ in range(cells // 2):
        x, y = (f"E{number}" for number in random.sample(range(cells // 10), 2))
        if kind == "facts":
            yield from (f"{x}\tr{number}\t{y}" for number in random.sample(range(2 * RELATIONS), 2))
        else:
            start = 100 * random.randrange(RELATIONS)
            yield "\t".join(["UNLABELED", x, y, *random.sample(PATHS[start : start + 100], 2)])


def measure(kind, cells):
    with TemporaryDirectory() as folder:
        table, generator = Path(folder, "table.tsv" if kind == "facts" else "table.tuples.txt"), random.Random(0)
        table.write_text("".join(f"{line}\n" for line in lines(kind, cells, generator)))
        project = Project(Path(folder, "project"), create=True)
        project.add(table, model="none")
        project.save_rules("\n".join(rules(kind, generator)), project.rules_file().version)
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-m", "relwhy", "learn", project.path], stdout=subprocess.DEVNULL
        ) as run:
            _, status, usage = os.wait4(run.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        sys.exit("learn failed")
    cpu, gigabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20
    print(f"{cells:,} cells of {kind}: {seconds:.1f} s, {cpu:.1f} s of CPU, {gigabytes:.2f} GB", flush=True)
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=1_000_000)
    parser.add_argument("--kinds", nargs="+", choices=["facts", "patterns"], default=["facts", "patterns"])
    options = parser.parse_args()
    for kind in options.kinds:
        small, large = (measure(kind, cells) for cells in (options.cells // 10, options.cells))
        print(f"Ten times the cells took {large / small:.1f} times as long")
