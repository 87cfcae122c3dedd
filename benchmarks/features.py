"""Every feature through the command line, Python and HTTP, on a small input and on one ten times its size.

The inputs are wiki80's sentences and raw Re-DocRED test articles. With --stream N, only the peak memory of `predict`
and `extract` on N records and on a tenth of them.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

import relwhy
from benchmarks.extract import articles
from benchmarks.latency import RULES
from benchmarks.semeval import DATA, load
from benchmarks.serve import serving
from relwhy.formats.jsonl import to_record
from relwhy.project import Answer

# A child inherits its parent's peak memory, so each command starts from a small go-between.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1000)"
)
results = defaultdict(list)


def timed(feature, interface, job):
    start = time.perf_counter()
    value = job()
    results[feature, interface].append(f"{time.perf_counter() - start:.3f} s")
    return value


def command(feature, *arguments):
    line = [sys.executable, "-c", PEAK, sys.executable, "-m", "relwhy", *map(str, arguments)]
    megabytes = timed(feature, "command", lambda: int(subprocess.check_output(line, stderr=subprocess.DEVNULL)))
    results[feature, "command"][-1] += f", {megabytes} MB"


def write_lines(path, records):
    with path.open("w") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
    return path


def through_commands(folder, mentions, documents, fact):
    project = folder / "by-command"
    command("--help", "--help")
    command("predict", "predict", mentions, "--json")
    command("evaluate", "evaluate", mentions, "--json")
    command("convert", "convert", mentions, "--to", "opennre")
    command("train --from", "train", mentions, "--from", "nominals", "--out", folder / "corrected")
    command("extract", "extract", documents, "--json")
    command("add", "add", project, documents)
    (project / "rules.txt").write_text(RULES)
    for name in ("learn", "facts", "rules", "ask", "audit"):
        command(name, name, project, "--json")
    command("rules --suggest", "rules", project, "--suggest")
    command("why", "why", project, *fact.values())
    command("answer", "judge", project, *fact.values(), "no")
    for name in ("history", "undo"):
        command(name, name, project)


def through_python(folder, mentions, documents):
    def python(feature, job):
        return timed(feature, "Python", job)

    reader, project = relwhy.Reader.load(), relwhy.Project(folder / "by-python", create=True)
    python("predict", lambda: list(reader.predict_all(mentions)))
    python("evaluate", lambda: reader.evaluate(mentions))
    python("train --from", lambda: relwhy.Reader.train(mentions, folder / "folded", base="nominals"))
    python("extract", lambda: list(relwhy.extract(documents)))
    python("add", lambda: project.add(documents))
    (project.path / "rules.txt").write_text(RULES)
    python("learn", project.learn)
    best = python("facts", lambda: list(project.facts()))[0]
    python("rules", project.rules)
    python("rules --suggest", project.suggest)
    python("why", lambda: project.why(best.relation, best.subject, best.object))
    question = python("ask", project.ask)[0]
    python("answer", lambda: project.answer([Answer(question.id, "yes")]))
    python("audit", project.audit)
    python("history", project.history)
    python("undo", lambda: project.changes(project.undo()))
    return {"relation": best.relation, "subject": best.subject, "object": best.object}


def through_http(folder, records, texts, fact):
    with serving(str(folder / "by-python"), "--model", "wiki") as url:
        client = httpx2.Client(base_url=f"{url}/api/", timeout=600, trust_env=False)

        def call(path, body=None, **query):
            return client.request("GET" if body is None else "POST", path, json=body, params=query).raise_for_status()

        def http(feature, *arguments, **query):
            return timed(feature, "HTTP", lambda: call(*arguments, **query).json())

        call("facts")
        timed("predict", "HTTP", lambda: [call("predict", records[n : n + 250]) for n in range(0, len(records), 250)])
        timed("extract", "HTTP", lambda: [call("extract", {"text": text}) for text in texts])
        http("facts", "facts")
        http("why", "why", **fact)
        answer = {"id": http("ask", "questions", n=10)[0]["id"], "answer": "no"}
        timed("answer", "HTTP", lambda: call(f"changes/{call('answers', [answer]).json()['round']}"))
        http("undo", "undo", {"id": http("history", "history")["items"][0]["id"]})


def every_feature(folder, size):
    records = [to_record(mention) for mention in load(DATA / "wiki80" / "dev.txt")[:: 560 // size][: 10 * size]]
    texts = [article.text for article in articles("test", size)]
    mentions = write_lines(folder / "mentions.jsonl", records)
    documents = write_lines(folder / "documents.jsonl", ({"text": text} for text in texts))
    fact = through_python(folder, mentions, documents)
    through_commands(folder, mentions, documents, fact)
    through_http(folder, records, texts, fact)


def stream(folder, count):
    names = [mention.head.text for mention in load(DATA / "wiki80" / "dev.txt")]
    texts = [(name, f"{name} opened in {number}.") for number, name in enumerate(islice(cycle(names), count))]
    records = (
        {"text": text, "head": {"start": 0, "end": len(name)}, "tail": {"start": len(name) + 11, "end": len(text) - 1}}
        for name, text in texts
    )
    command("predict", "predict", write_lines(folder / "mentions.jsonl", records), "--json")
    command("extract", "extract", write_lines(folder / "documents.jsonl", ({"text": x} for _, x in texts)), "--json")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=100, help="in the large input, with ten sentences for each")
    parser.add_argument("--stream", type=int, metavar="N")
    options = parser.parse_args()
    job, large = (stream, options.stream) if options.stream else (every_feature, options.articles)
    for size in (large // 10, large):
        with TemporaryDirectory() as scratch:
            job(Path(scratch), size)
    print(f"| Feature | Interface | {large // 10:,} | {large:,} |\n| --- | --- | --- | --- |")
    for (feature, interface), figures in sorted(results.items()):
        print(f"| `{feature}` | {interface} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
