"""Each job is run in a fork of this process, and stopped by kill -9 or a full disk at random points."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from itertools import count

import pytest

from relwhy.project import Answer, Project

POINTS = 10
STORY = "".join(f"Corvid Freight bought {firm}. " for firm in ("Verdance Labs", "Marlow Dairies", "Lantern Capital"))
WRITES = {"execute", "executemany", "write", "fsync", "replace", "mkdir", "unlink", "rmdir", "close", "__exit__"}


def add(project):
    project.add(project.path / "news")


def learn(project):
    project.learn()


def answer(project):
    project.answer(project.path / "answers.csv")
    project.close()


def fork(job):
    if (child := os.fork()) == 0:
        try:
            job()
            os._exit(0)
        except OSError:
            os._exit(2)
        finally:
            os._exit(1)
    return child


def outcome(child):
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def at_write(number, writes):
    """A profiler that kills the process just before a call that may touch the disk."""

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in WRITES and next(writes) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    return watch


def contents(folder):
    with closing(sqlite3.connect(folder / "project.sqlite")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    project = Project(folder)
    history = [(entry.id, entry.summary) for entry in project.history()]
    documents = [(document.name, document.mentions) for document in project.documents()]
    return list(project.facts().triples()), documents, history, project.out_of_date()


@pytest.fixture
def ready(project):
    """A project with work for each job: a changed story, a new rule and a file of answers."""
    next((project.path / "news").glob("07-*")).write_text(STORY)
    with (project.path / "rules.txt").open("a") as rules:
        rules.write('"X sued Y" => sued(X, Y)\n')
    (project.path / "answers.csv").write_text("id,answer\n" + "".join(f"{each.id},yes\n" for each in project.ask(3)))
    return project.path


@pytest.mark.parametrize("job", [add, learn, answer])
def test_a_crash_leaves_the_earlier_project_or_the_later(ready, tmp_path, job):
    copies = (shutil.copytree(ready, tmp_path / str(number)) for number in count())
    folder, writes, start = next(copies), count(), time.perf_counter()
    sys.setprofile(at_write(None, writes))
    job(Project(folder))
    sys.setprofile(None)
    seconds, writes, before, after = time.perf_counter() - start, next(writes), contents(ready), contents(folder)
    assert before != after
    chance = random.Random(0)

    def killed_at_a_write(folder):
        watch = at_write(chance.randrange(writes), count())
        return fork(lambda: (sys.setprofile(watch), job(Project(folder))))

    def killed_at_a_time(folder):
        child = fork(lambda: job(Project(folder)))
        time.sleep(chance.uniform(0, seconds / 2))
        os.kill(child, signal.SIGKILL)
        return child

    def out_of_space(folder):
        size = int(2 ** chance.uniform(14, 16.5))
        return fork(lambda: (resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)), job(Project(folder))))

    for fault, failure in ((killed_at_a_write, -9), (killed_at_a_time, -9), (out_of_space, 2)):
        outcomes = set()
        for _ in range(POINTS):
            outcomes.add(code := outcome(fault(folder := next(copies))))
            left = contents(folder)
            assert left == after or (code and left == before)
            unfinished = folder if left == before else None
        assert {failure} <= outcomes <= {0, failure}
        if unfinished:
            job(Project(unfinished))
            assert contents(unfinished) == after


def test_acknowledged_answers_of_several_processes_survive_their_deaths(project):
    ids = [question.id for question in project.ask(5)]

    def annotate(name):
        for id_ in ids:
            Project(project.path).record(Answer(id_, "yes", name))
        os.kill(os.getpid(), signal.SIGKILL)

    children = [fork(lambda name=name: annotate(name)) for name in "abcd"] + [fork(project.learn)]
    assert [outcome(child) for child in children] == [-9] * 4 + [0]
    assert {(entry.annotator, entry.feedback.id) for entry in project.history()} == {
        (n, i) for n in "abcd" for i in ids
    }


def test_a_killed_add_does_not_read_finished_documents_again(empty, write, monkeypatch):
    monkeypatch.setattr("relwhy.extraction.jobs.BATCH", 1)
    monkeypatch.setattr("relwhy.project.adding.SAVE_EVERY", 0)
    path = write("t.csv", "text\n" + "".join(f"Okafor met Vance {n} times.\n" for n in range(10)))

    def die(done):
        if done == 6:
            os.kill(os.getpid(), signal.SIGKILL)

    assert outcome(fork(lambda: empty.add(path, threads=1, progress=die))) == -9
    read = []
    assert empty.add(path, threads=1, progress=read.append).mentions == 10
    assert read == [1, 2, 3, 4]
