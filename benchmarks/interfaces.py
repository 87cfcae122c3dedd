"""The same work through each interface, for `benchmarks.features`. `watch(feature)` measures a block.

What only one interface offers is timed there, and a new reader is trained only once for each size. Splitting, retyping
and ignoring an entity take the way of a merge.
"""

import json
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import httpx2

import relwhy

RELWHY = [sys.executable, "-m", "relwhy"]
GRADES = ["yes", "no"] * 5


@dataclass(frozen=True)
class Inputs:
    folder: Path

    documents = property(lambda self: self.folder / "documents.jsonl")
    texts = property(lambda self: self.folder / "texts.jsonl")
    one_more = property(lambda self: self.folder / "one-more.jsonl")
    mentions = property(lambda self: self.folder / "mentions.jsonl")
    lessons = property(lambda self: self.folder / "lessons.jsonl")
    rules = property(lambda self: self.folder / "rules.txt")


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def through_commands(inputs, watch):
    def run(feature, *arguments):
        start, line = time.perf_counter(), [*RELWHY, *map(str, arguments), *["--json"] * (arguments != ("--help",))]
        with (
            subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as job,
            watch(feature, job.pid, start),
        ):
            out, errors = job.communicate()
        if job.returncode:
            raise RuntimeError(f"{line}: {errors.decode()}")
        return out

    folder, project = inputs.folder, inputs.folder / "by-command"
    run("start (`--help`, import, `serve`)", "--help")
    run("`demo`, of one size", "demo", folder / "demo")
    run("`predict`", "predict", inputs.mentions)
    run("`evaluate`", "evaluate", inputs.mentions)
    run("`convert`", "convert", inputs.mentions, "--to", "opennre")
    run("`train --epochs 1`", "train", inputs.lessons, "--epochs", 1, "--out", folder / "trained")
    run("`train --from`", "train", inputs.lessons, "--from", "nominals", "--out", folder / "corrected")
    run("`extract`", "extract", inputs.texts)
    run("`add`", "add", project, inputs.documents)
    shutil.copy(inputs.rules, project)
    run("`learn`", "learn", project)
    run("`learn` again", "learn", project)
    best = records(run("`facts`, 50", "facts", project, "-n", 50))[0]
    run("`facts`, all as CSV", "facts", project, "--out", folder / "by-command.csv")
    run("`why`", "why", project, best["relation"], best["subject"], best["object"])
    run("`rules`", "rules", project)
    run("`rules --suggest`", "rules", project, "--suggest")
    questions = records(run("`ask`, 10", "ask", project, "-n", 10))
    (answers := folder / "answers.jsonl").write_text("\n".join(map(json.dumps, answered(q["id"] for q in questions))))
    run("`answer`, 10", "answer", project, answers)
    run("`judge`", "judge", project, best["relation"], best["subject"], best["object"], "yes")
    run("`undo`", "undo", project)
    run("`audit`", "audit", project)
    run("`history`", "history", project)
    run("`documents`", "documents", project)
    first, second, *_ = records(run("`entities`", "entities", project))
    run("`merge`", "merge", project, second["id"], first["id"])
    run("`add`, one more", "add", project, inputs.one_more)
    run("`facts` after that", "facts", project, "-n", 50)
    run("`remove`", "remove", project, inputs.one_more)


def through_python(inputs, watch):
    def run(feature, job):
        with watch(feature):
            return job()

    folder = inputs.folder
    reader, _ = run("start (`--help`, import, `serve`)", lambda: (relwhy.Reader.load(), relwhy.Project))
    from relwhy.project import Answer, Merge

    run("`predict`", lambda: list(reader.predict_all(inputs.mentions)))
    run("`evaluate`", lambda: reader.evaluate(inputs.mentions))
    run("`train --from`", lambda: relwhy.Reader.train(inputs.lessons, folder / "folded", base="nominals"))
    run("`extract`", lambda: list(relwhy.extract(inputs.texts)))
    project = relwhy.Project(folder / "by-python", create=True)
    run("`add`", lambda: project.add(inputs.documents))
    shutil.copy(inputs.rules, project.path)
    run("`learn`", project.learn)
    run("`learn` again", project.learn)
    best = run("`facts`, 50", lambda: list(project.facts()[:50]))[0]
    fact = best.relation, best.subject, best.object
    run("`facts`, all as CSV", lambda: project.export(project.facts(), folder / "by-python.csv"))
    run("`why`", lambda: project.why(*fact))
    run("`rules`", project.rules)
    run("`rules --suggest`", project.suggest)
    questions = run("`ask`, 10", project.ask)
    run("`answer`, 10", lambda: project.answer(Answer(**answer) for answer in answered(q.id for q in questions)))
    run("`judge`", lambda: project.answer([Answer(project.question_on_fact(*fact).id, "yes")]))
    run("`undo`", lambda: project.changes(project.undo()))
    run("`audit`", project.audit)
    run("`history`", project.history)
    run("`documents`", project.documents)
    first, second, *_ = run("`entities`", project.entities)
    run("`merge`", lambda: project.changes(project.record(Merge(second.id, first.id))))
    run("`add`, one more", lambda: project.add(inputs.one_more))
    run("`facts` after that", lambda: list(project.facts()[:50]))
    run("`remove`", lambda: project.remove(inputs.one_more))


def through_http(inputs, watch):
    mentions, lessons, texts = (records(path.read_text()) for path in (inputs.mentions, inputs.lessons, inputs.texts))
    with Server(watch, inputs.folder) as api:
        api.timed("`predict`", lambda: [api("predict", mentions[at : at + 250]) for at in range(0, len(mentions), 250)])
        api.timed("saving corrections", lambda: [api("corrections", {"mention": m}, model="nominals") for m in lessons])
        api.timed("`train --from`", lambda: api.done(api("retrain", {}, model="nominals")))
        api.timed("`extract`", lambda: [api("extract", text) for text in texts])
    with Server(watch, inputs.folder, "by-http", "--new") as api:
        api.timed("`add`", lambda: api.upload(inputs.documents))
        api("rules", api("rules") | {"text": inputs.rules.read_text()}, "PUT")
        api.timed("`learn`", lambda: api.done(api("learn", {})))
        api.timed("`learn` again", lambda: api.done(api("learn", {})))
        best = api.timed("`facts`, 50", lambda: api("facts"))["items"][0]
        fact = {part: best[part] for part in ("relation", "subject", "object")}
        api.timed("`facts`, all as CSV", lambda: api("facts/download"))
        api.timed("`why`", lambda: api("why", **fact))
        api.timed("`rules`", lambda: api("rules/report", {"text": inputs.rules.read_text()}))
        api.timed("`rules --suggest`", lambda: api("rules/suggestions"))
        questions = api.timed("`ask`, 10", lambda: api("questions", n=10))
        api.timed("`answer`, 10", lambda: api.changes("answers", answered(q["id"] for q in questions)))
        round_ = api.timed("`judge`", lambda: api.changes("answers", answered([api("questions", fact)["id"]])))
        api.timed("`undo`", lambda: api.changes("undo", {"id": round_}))
        api.timed("`audit`", lambda: api("audit", {"n": 20}))
        api.timed("`history`", lambda: api("history"))
        api.timed("`documents`", lambda: api("documents"))
        first, second, *_ = api.timed("`entities`", lambda: api("entities"))["items"]
        api.timed("`merge`", lambda: api.changes("entities/merge", {"entity": second["id"], "into": first["id"]}))
        api.timed("`add`, one more", lambda: api.upload(inputs.one_more))
        api.timed("`facts` after that", lambda: api("facts"))
        api.timed("`remove`", lambda: api("documents", None, "DELETE", name=f"{inputs.one_more.name}#1"))


def answered(ids):
    return [{"id": id_, "answer": grade} for id_, grade in zip(ids, GRADES, strict=False)]


class Server:
    """`relwhy serve` on loopback, and calls to it."""

    def __init__(self, watch, folder, *arguments):
        start, line = time.perf_counter(), [*RELWHY, "serve", *arguments, "--port", "0", "--json"]
        self.watch, self.process = watch, subprocess.Popen(line, stdout=subprocess.PIPE, cwd=folder)
        with watch("start (`--help`, import, `serve`)", self.process.pid, start):
            url = json.loads(self.process.stdout.readline())["url"]
            self.http = httpx2.Client(base_url=f"{url}/api/", timeout=None, trust_env=False)
            self("health")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def __call__(self, path, body=None, method=None, **query):
        reply = self.http.request(method or ("GET" if body is None else "POST"), path, json=body, params=query)
        return reply.json() if reply.raise_for_status().content.startswith((b"{", b"[")) else reply.content

    def timed(self, feature, job):
        with self.watch(feature, self.process.pid):
            return job()

    def upload(self, path):
        self.http.post("documents", files={"files": (path.name, path.read_bytes())}).raise_for_status()

    def changes(self, path, body):
        """Record feedback, and wait for its effect. Returns its round."""
        self(f"changes/{(round_ := self(path, body)['round'])}")
        return round_

    def done(self, task):
        while (task := self(f"tasks/{task['id']}"))["state"] in ("waiting", "running"):
            time.sleep(0.02)
        if task["error"]:
            raise RuntimeError(task["error"])
