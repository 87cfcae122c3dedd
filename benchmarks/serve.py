"""The server on loopback: `/api/predict` beside the reader, many annotators at once, and a long list of facts.

python -m benchmarks.serve [predict] [load] [facts]
"""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx2

from benchmarks.chains import build
from benchmarks.semeval import TEST, load
from relwhy import Project, Reader
from relwhy.feedback.answers import GRADES
from relwhy.formats.jsonl import to_record

RELWHY = [sys.executable, "-m", "relwhy"]
BATCH = 256
MOLD = "He had chest pains and [headaches] from [mold] in the bedrooms."


@contextmanager
def serving(*arguments):
    """The server's address. It ends by kill -9, so that only what it had put on disk is left."""
    with subprocess.Popen([*RELWHY, "serve", *arguments, "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.kill()


class Client:
    """Times every request. A failed one is counted, and gives None."""

    def __init__(self, url):
        self.http = httpx2.Client(base_url=f"{url}/api/", timeout=120, trust_env=False)
        self.seconds, self.errors = defaultdict(list), []

    def __call__(self, path, body=None, name=None, **query):
        start = time.perf_counter()
        try:
            reply = (
                self.http.request("POST" if body else "GET", path, json=body, params=query).raise_for_status().json()
            )
        except httpx2.HTTPError as error:
            self.errors.append(f"{path}: {error!r}")
            return None
        self.seconds[name or path.partition("/")[0]].append(time.perf_counter() - start)
        return reply


def report(*clients):
    for name in dict.fromkeys(name for client in clients for name in client.seconds):
        times = sorted(1000 * seconds for client in clients for seconds in client.seconds[name])
        print(f"  {name}: {len(times)} requests, median {median(times):.1f} ms, slowest {times[-1]:.0f} ms")
    errors = [error for client in clients for error in client.errors]
    print(f"  errors: {len(errors)}", *errors[:3], sep="\n    ")


def predict(options, _):
    mentions, reader = load(TEST)[: options.sentences], Reader.load(options.model)
    batches = [mentions[start : start + BATCH] for start in range(0, len(mentions), BATCH)]
    with serving("--model", options.model) as url:
        client, inside = Client(url), 0.0
        reader.predict(MOLD), client("predict", [MOLD], "first request")
        for batch in batches:  # In turns, so that both meet the same state of the machine.
            start = time.perf_counter()
            list(reader.predict_all(batch))
            inside += time.perf_counter() - start
            client("predict", [to_record(mention) for mention in batch], "batch")
        for mention in mentions[:300]:
            client("predict", [to_record(mention)], "one sentence")
    over_http = sum(client.seconds["batch"])
    print(f"Batches of {BATCH}: {len(mentions) / inside:.0f} sentences a second in process,", end=" ")
    print(f"{len(mentions) / over_http:.0f} over HTTP, which is {inside / over_http:.0%}")
    report(client)


def annotate(client, name, until):
    """Answers with no time to think, then looks at the result. Returns the answers that were acknowledged."""
    rng, acknowledged = random.Random(name), set()
    while time.monotonic() < until:
        recorded = None
        for question in client("questions", n=8, annotator=name) or ():
            answer = {"id": question["id"], "answer": rng.choice(list(GRADES)), "annotator": name}
            if recorded := client("answers", [answer]):
                acknowledged.add(tuple(answer.values()))
            client("predict", [MOLD])
        if recorded:
            client(f"changes/{recorded['round']}")
        if (page := client("facts", limit=25, offset=rng.randrange(100))) and page["items"]:
            client("why", **{key: page["items"][0][key] for key in ("relation", "subject", "object")})
    return acknowledged


def load_test(options, folder):
    project = build(folder, "dev", options.documents, options.project_model)
    with serving(str(project.path), "--model", options.model) as url, ThreadPoolExecutor(options.clients) as pool:
        clients = [Client(url) for _ in range(options.clients)]
        clients[0]("questions", name="first request")
        until = time.monotonic() + options.seconds
        work = [pool.submit(annotate, client, f"client {number}", until) for number, client in enumerate(clients)]
        time.sleep(options.seconds / 4)
        learn = subprocess.run([*RELWHY, "learn", str(project.path)], capture_output=True)
        acknowledged = set().union(*(each.result() for each in work))
    stored = {(each.feedback.id, each.feedback.answer, each.annotator) for each in project.history()}
    print(f"{options.clients} clients for {options.seconds} s on {project.overview().mentions:,} mentions,", end=" ")
    print(f"while `learn` ran (exit {learn.returncode})")
    print(f"  answers acknowledged: {len(acknowledged)}; lost after kill -9: {len(acknowledged - stored)}")
    report(*clients)


def facts(options, folder):
    rng, names = random.Random(0), options.facts // 4
    rows = (
        f"Firm {rng.randrange(names)}\tlink{number % 20}\tTown {number % names}\n" for number in range(options.facts)
    )
    (folder / "known.tsv").write_text("subject\trelation\tobject\n" + "".join(rows))
    project = Project(folder / "long", create=True)
    project.add(folder / "known.tsv", model="none")
    with serving(str(project.path)) as url:
        client = Client(url)
        total = client("facts", name="first request, which learns")["total"]
        for number in range(20):
            client("facts", name="page", limit=25, offset=rng.randrange(total))
            client("facts", name="search", limit=25, search=f"firm {number}")
            client("facts", name="by relation", limit=25, relation=f"link{number}")
            client("facts", name="by status", limit=25, status="given")
    print(f"{total:,} facts")
    report(client)


if __name__ == "__main__":
    parts = {"predict": predict, "load": load_test, "facts": facts}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", default=list(parts), help=", ".join(parts))
    parser.add_argument("--model", default="nominals")
    parser.add_argument("--project-model", default="wiki", help="Reads the Re-DocRED articles of the load test.")
    for name, default in {"sentences": 2717, "clients": 16, "seconds": 60, "documents": 50, "facts": 100_000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        for part in options.parts:
            parts[part](options, Path(scratch))
