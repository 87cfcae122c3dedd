"""How long a person waits on a large project: `why`, `ask`, an answer showing in `facts`, and paging.

python -m benchmarks.latency [--mentions 100000] [--project FOLDER]

The mentions are distinct and real: Re-DocRED, then FewRel, SemEval and the synthesis procedures, with no labels.
"""

import argparse
import json
import resource
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.corpora import DATA, DESCRIPTIONS
from relwhy.logic import Declaration
from relwhy.project import Answer, Project

ROUNDS = 10
PLACES = "located in the administrative territorial entity"
TYPES = {
    ("PER", "LOC"): ["place of birth", "place of death", "country of citizenship"],
    ("PER", "TIME"): ["date of birth", "date of death"],
    ("PER", "PER"): ["spouse", "father", "child"],
    ("PER", "ORG"): ["educated at", "employer"],
    ("ORG", "PER"): ["founded by"],
    ("ORG", "LOC"): ["headquarters location"],
    ("LOC", "LOC"): [PLACES, "country"],
    ("MISC", "PER"): ["director", "performer"],
}
DECLARED = "\n".join(
    str(Declaration(name, types, DESCRIPTIONS.get(name))) for types, names in TYPES.items() for name in names
)
RULES = f"""
"X was born in Y" => `place of birth`(X, Y)
"X died in Y" => `place of death`(X, Y)
"X married Y" | "X's wife Y" => spouse(X, Y)
"X, son of Y" => child(Y, X)
"X graduated from Y" => `educated at`(X, Y)
"X was founded by Y" => `founded by`(X, Y)
"X is located in Y" | "X is a village in Y" => `{PLACES}`(X, Y)
"X directed by Y" => director(X, Y)
0.8: `{PLACES}`(X, Y) & country(Y, Z) => country(X, Z)
`place of birth`(X, Y) & Y != Z => !`place of birth`(X, Z)
"""

timings = defaultdict(list)


def cpu_time():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@contextmanager
def timed(name):
    wall, cpu = time.perf_counter(), cpu_time()
    yield
    timings[name].append((time.perf_counter() - wall, cpu_time() - cpu))


def sources(folder):
    for split in ("dev", "test"):
        articles = json.loads((DATA / f"redocred/{split}_revised.json").read_text())
        for start in range(0, len(articles), 100):
            (path := folder / f"{split}-{start}.json").write_text(json.dumps(articles[start : start + 100]))
            yield path
    yield from (DATA / name for name in ("fewrel/val_wiki.json", "semeval2010/TRAIN_FILE.TXT"))
    yield from sorted((DATA / "materials-brat/data").glob("*.txt"))


def build(folder, size):
    project, files, mentions = Project(folder, create=True), sources(folder), 0
    with timed("add, all files"):
        while mentions < size:
            mentions += project.add(next(files), model="none", ignore_labels=True).mentions
    (folder / "rules.txt").write_text(DECLARED + RULES)
    with timed("learn, the first time"):
        project.learn()


def review(project):
    for number in range(ROUNDS):
        with timed("ask -n 10"):
            questions = project.ask(10)
        with timed("an answer showing in facts"):
            project.answer([Answer(questions[0].id, "no" if number % 3 == 2 else "yes")])
            list(project.facts()[:50])
        facts = project.facts()
        for fact in facts[number :: len(facts) // 5]:
            with timed("why"):
                project.why(fact.relation, fact.subject, fact.object)
        with timed("a page of a search among all scored pairs"):
            list(project.facts(search="an", minimum=0)[5000:5050])


def command(name, folder, *arguments):
    with timed(f"a new process: {name}"):
        line = [sys.executable, "-m", "relwhy", name, folder, *arguments, "--json"]
        return json.loads(subprocess.run(line, check=True, capture_output=True).stdout.splitlines()[0])


def measure(folder, size):
    if not folder.exists():
        build(folder, size)
    command("learn", folder)
    best = command("facts", folder, "-n", "50")
    command("why", folder, best["relation"], best["subject"], best["object"])
    command("answer", folder, command("ask", folder)["id"], "yes")
    project = Project(folder)
    with timed("opening and warming up"):
        project.why(*(getattr(project.facts()[0], part) for part in ("relation", "subject", "object")))
        project.answer([Answer(project.ask(1)[0].id, "yes")])
    review(project)
    overview = project.overview()
    print(f"{overview.mentions:,} mentions, {len(overview.relations)} relations, {overview.facts:,} facts")
    for _ in range(ROUNDS + 2):
        project.undo()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mentions", type=int, default=100_000)
    parser.add_argument("--project", type=Path, help="keep the project here, or use the one that is here")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure(options.project or Path(scratch, "project"), options.mentions)
    print(f"{'seconds':45} {'median':>8} {'slowest':>8} {'median CPU':>11}")
    for name, runs in timings.items():
        wall, cpu = zip(*runs, strict=True)
        print(f"{name:45} {median(wall):8.3f} {max(wall):8.3f} {median(cpu):11.3f}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")


if __name__ == "__main__":
    main()
