"""Records read a second, and peak memory, for each kind of file: python -m benchmarks.formats [--records N]"""

import argparse
import json
import resource
import time
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from relwhy.formats import parse_marked, read_inputs
from relwhy.formats.annotations import write_mentions
from relwhy.formats.fewrel import to_fewrel
from relwhy.formats.output import output, write_json_lines
from relwhy.formats.rows import write_rows
from relwhy.records import Mention

MARKED = parse_marked("He had chest pains and [headaches] from [mold] in the bedrooms of the house, his doctor said.")
MENTION = Mention(MARKED.text, MARKED.head, MARKED.tail, "7", "Cause-Effect(e2,e1)")
FILES = ("a.jsonl", "a.semeval", "a.opennre", "a.tacred", "a.fewrel", "a.marked", "a.csv", "texts.jsonl", "facts.tsv")


def write(path: Path, records: int) -> None:
    with output(path) as file:
        if path.stem == "texts":
            write_json_lines(({"id": number, "text": MENTION.text} for number in range(records)), file)
        elif path.stem == "facts":
            rows = ((f"person {number}", "born in", "London") for number in range(records))
            write_rows(file, ("subject", "relation", "object"), rows, "tsv")
        elif path.suffix == ".fewrel":
            write_json_lines([{label: each * records for label, each in to_fewrel([MENTION]).items()}], file)
        else:
            write_mentions(repeat(MENTION, records), file, path.suffix[1:])


def read(path: Path) -> dict[str, object]:
    start = time.process_time()
    records = sum(1 for _ in read_inputs(path))
    rate = records / (time.process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return {"file": path.name, "records": records, "per_cpu_second": round(rate), "peak_mb": round(peak)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=200_000)
    records = parser.parse_args().records
    # A fresh process for each step, so that one's memory does not count toward another's peak.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in FILES:
            with TemporaryDirectory() as folder:
                pool.apply(write, (Path(folder, name), records))
                print(json.dumps(pool.apply(read, (Path(folder, name),))), flush=True)


if __name__ == "__main__":
    main()
