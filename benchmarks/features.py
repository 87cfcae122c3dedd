"""Every feature through the command line, Python and HTTP, on a small input and on one ten times its size.

python -m benchmarks.features [--articles 300]

A project gets raw Re-DocRED test articles and then, past 500, FewRel's sentences in eights. `extract` gets a third of
them. For each article, `predict`, `evaluate` and `convert` get three of FewRel's sentences, and `train` gets one.

Each interface starts in a new process, with a new project. Memory is that of the process with its workers, so for
Python and HTTP it includes what earlier features left.
"""

import argparse
import csv
import json
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.interfaces import Inputs, through_commands, through_http, through_python
from benchmarks.memory import sampled

INTERFACES = {"Command": through_commands, "Python": through_python, "HTTP": through_http}
NOISE = 0.02  # Seconds. A shorter time counts as this much when growth is worked out.


def write_inputs(folder, count, step):
    """Every `step`th record of the large input, so that both sizes are alike."""
    from benchmarks.extract import articles
    from benchmarks.latency import DECLARED, RULES
    from benchmarks.semeval import DATA, load
    from relwhy.formats.jsonl import to_record

    sentences = load(DATA / "fewrel/val_wiki.json")
    sentences = [sentence for start in range(700) for sentence in sentences[start::700]]  # The relations in turns.
    texts = [article.text for article in articles("test", count)]
    texts += [" ".join(sentence.text for sentence in sentences[at : at + 8]) for at in range(0, len(sentences), 8)]
    inputs, records = Inputs(folder), [to_record(sentence) for sentence in sentences]
    files = {
        inputs.documents: [{"text": text} for text in texts[:count:step]],
        inputs.texts: [{"text": text} for text in texts[: count // 3 : step]],
        inputs.one_more: [{"text": texts[-1]}],
        inputs.mentions: records[: 3 * count // step],
        inputs.lessons: records[: min(count, 1000) // step],  # More would not be corrections.
    }
    for path, lines in files.items():
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    inputs.rules.write_text(DECLARED + RULES)
    return inputs


def measure(interface, inputs):
    """The seconds and peak megabytes of each feature."""
    figures = {}

    @contextmanager
    def watch(feature, pid=None, start=None):
        start = start or time.perf_counter()
        with sampled(pid or os.getpid()) as megabytes:
            yield
            seconds = time.perf_counter() - start
        figures[feature] = seconds, max(megabytes)

    INTERFACES[interface](inputs, watch)
    return figures


def measure_afresh(interface, inputs):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(measure, interface, inputs).result()


def row(feature, small, large):
    """Each of `small` and `large` has the figures of each interface."""
    both = [(few.get(feature), many.get(feature)) for few, many in zip(small, large, strict=True)]
    cells = [f"{few[0]:.2f}, {many[0]:.2f} ({many[1]:.0f})" if few else "" for few, many in both]
    growth = max(max(many[0], NOISE) / max(few[0], NOISE) for few, many in both if few)
    return growth, f"| {feature} | {' | '.join(cells)} | {growth:.1f} |"


def main():
    csv.field_size_limit(2**30)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=300, help="in the large input; at most 1,890")
    options, start, sizes, facts = parser.parse_args(), time.perf_counter(), [], []
    for step in (10, 1):
        with TemporaryDirectory() as folder:
            inputs = write_inputs(Path(folder), options.articles, step)
            sizes.append([measure_afresh(name, inputs) for name in INTERFACES])
            with Path(folder, "by-command.csv").open(encoding="utf-8", newline="") as file:
                facts.append(sum(1 for _ in csv.DictReader(file)))
    rows = {feature: row(feature, *sizes) for figures in sizes[0] for feature in figures}
    print(f"Seconds for {options.articles // 10} articles, then for {options.articles} (with the peak MB)\n")
    print(f"| Feature | {' | '.join(INTERFACES)} | Most growth |\n{'| --- ' * 5}|")
    print(*(line for _, line in rows.values()), sep="\n")
    print(f"\nThe exports have {facts[0]:,} and {facts[1]:,} facts.")
    faster = [feature for feature, (growth, _) in rows.items() if growth > 10]
    print(f"\nGrew faster than the input: {'; '.join(faster) or 'none'}. In all: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
