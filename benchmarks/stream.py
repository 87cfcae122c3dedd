"""The memory of `predict` and `extract`, workers included, along a stream of distinct records.

python -m benchmarks.stream [--records 1000000] [--bundled 20000] [--only predict|extract]

The bundled models would need hours for a million, so that many go through the same commands with the tests' tiny reader
and a term list. The bundled models then get fewer. Every record has a made-up word of its own, which no cache can hold.
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.memory import sampled

TINY = Path(__file__).parents[1] / "tests/reader/model-format-1"
NOUNS = ["fox", "owl", "elk", "bee", "ant", "cod", "yak", "emu"]
SYLLABLES = ["ba", "den", "ki", "lor", "ma", "nu", "ran", "so", "tel", "vi"]


def word(number):
    return "".join(SYLLABLES[int(digit)] for digit in f"{number:04}").title()


def mention(number):
    text = f"{(name := word(number))} holds {NOUNS[number % 8]}."
    return {
        "text": text,
        "head": {"start": 0, "end": len(name)},
        "tail": {"start": len(name) + 7, "end": len(text) - 1},
    }


def for_tiny(number):
    return {"text": f"{word(number)} {NOUNS[number % 8]} holds {NOUNS[(number + 1) % 8]}."}


def for_wiki(number):
    return {"text": f"Maria {word(number)} was born in Warsaw."}


def measure(name, reader, record, count, folder, *arguments):
    source, out = folder / "records.jsonl", folder / "out.jsonl"
    with source.open("w") as file:
        file.writelines(json.dumps(record(number)) + "\n" for number in range(count))
    start, line = time.perf_counter(), [sys.executable, "-m", "relwhy", name, source, *arguments]
    line += ["--out", out, "--overwrite"] if name == "extract" else ["--json"]  # With --out, it keeps a journal too.
    with out.open("w") as file, subprocess.Popen(line, stdout=file) as run, sampled(run.pid) as megabytes:
        if run.wait():
            sys.exit(f"{name} failed")
    seconds, fifth = time.perf_counter() - start, len(megabytes) / 5
    with out.open("rb") as file:
        results = sum(1 for _ in file)
    peaks = " | ".join(f"{max(megabytes[int(n * fifth) : int((n + 1) * fifth)]):.0f}" for n in range(5))
    print(f"| `{name}` | {reader} | {count:,} | {results:,} | {seconds:.0f} | {peaks} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=1_000_000, help="for the tiny reader; 0 for none")
    parser.add_argument("--bundled", type=int, default=20_000, help="for the bundled models; 0 for none")
    parser.add_argument("--only", choices=["predict", "extract"])
    options = parser.parse_args()
    print("| Command | Reader | Records | Results | Seconds | Peak MB in the 1st fifth | 2nd | 3rd | 4th | 5th |")
    print("| --- " * 10 + "|")
    with TemporaryDirectory() as scratch:
        (terms := Path(scratch, "terms.txt")).write_text("\n".join(NOUNS))
        for name, reader, record, count, *arguments in [
            ("predict", "tiny", mention, options.records, "--model", TINY),
            ("extract", "tiny", for_tiny, options.records, "--model", TINY, "--entities", terms),
            ("predict", "`nominals`", mention, options.bundled),
            ("extract", "`wiki`", for_wiki, options.bundled),
        ]:
            if count and options.only in (None, name):
                measure(name, reader, record, count, Path(scratch), *arguments)


if __name__ == "__main__":
    main()
