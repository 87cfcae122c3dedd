import shutil
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from relwhy import InputError
from relwhy.beliefs import Beliefs
from relwhy.project import Answer, Project, replay
from relwhy.project.demo import build_demo
from relwhy.project.store import VERSION


def test_a_folder_that_is_no_project_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="relwhy add"):
        Project(tmp_path)
    with pytest.raises(InputError, match="other files"):
        build_demo(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_creating_a_project_keeps_the_rules_that_are_there(tmp_path):
    (tmp_path / "rules.txt").write_text("relation mine\n")
    assert Project(tmp_path, create=True).rules_file().text == "relation mine\n"


def test_a_newer_store_asks_for_an_upgrade(project):
    with closing(sqlite3.connect(project.path / "project.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match=r"version 99.*Upgrade"):
        Project(project.path, create=True)


@pytest.mark.parametrize("damage", [lambda b: b[: len(b) // 2], lambda b: b"not a database" * 100, lambda b: b""])
def test_a_damaged_store_is_named(project, damage):
    store = project.path / "project.sqlite"
    store.write_bytes(damage(store.read_bytes()))
    with pytest.raises(InputError, match=r"project\.sqlite.*Restore"):
        Project(project.path).facts()


def test_a_damaged_document_in_the_store_is_named(project):
    with closing(sqlite3.connect(project.path / "project.sqlite")) as db, db:
        db.execute("UPDATE contents SET content = substr(content, 1, 20)")
    with pytest.raises(InputError, match=r"project\.sqlite is damaged"):
        list(project.facts())


def test_lost_models_are_learnt_again(project, demo_folder):
    shutil.rmtree(project.path / "models")
    with pytest.raises(InputError, match="relwhy learn"):
        project.facts()
    project.learn()
    assert list(project.facts()) == list(Project(demo_folder).facts())


def test_old_fits_do_not_pile_up(project):
    for _ in range(3):
        project.learn()
    assert sorted(path.name for path in (project.path / "models").glob("fit-*")) == ["fit-3", "fit-4"]


def test_threads_can_answer_add_and_learn_at_once(project, write):
    questions = project.ask(4)

    def annotate(name):
        for question in questions:
            project.record(Answer(question.id, "yes", name))
        return len(project.facts())

    with ThreadPoolExecutor(6) as pool:
        jobs = [pool.submit(annotate, name) for name in "abcd"]
        jobs += [pool.submit(project.learn), pool.submit(project.add, write("a.txt", "Corvid bought Verdance."))]
    assert all(job.result() for job in jobs)
    assert [entry.id for entry in project.history()] == list(range(1, 17))
    assert list(project.facts()) == list(Project(project.path).facts())


def test_threads_that_wait_for_the_beliefs_share_one_replay(project, monkeypatch):
    questions, replays, updated = project.ask(5), [], Beliefs.updated
    waiting = threading.Semaphore(0)

    def slowly(beliefs, verdicts):
        replays.append(len(verdicts))
        if len(replays) == 1:
            for question in questions[1:]:
                project.record(Answer(question.id, "yes"))
                jobs.append(pool.submit(project.facts))
                waiting.acquire()
        return updated(beliefs, verdicts)

    project.record(Answer(questions[0].id, "yes"))
    monkeypatch.setattr(Beliefs, "updated", slowly)
    monkeypatch.setattr(replay, "_point", lambda db, point=replay._point: (point(db), replays and waiting.release())[0])
    with ThreadPoolExecutor(4) as pool:
        jobs = []
        project.facts()
    assert all(job.result() for job in jobs)
    assert replays == [1, 5]


def test_questions_do_not_queue_behind_a_replay(project, monkeypatch):
    first, updated, meanwhile = project.ask(1)[0], Beliefs.updated, []

    def ask_meanwhile(beliefs, verdicts):
        meanwhile.extend(pool.submit(project.ask, 3).result(timeout=60))
        return updated(beliefs, verdicts)

    project.record(Answer(first.id, "yes"))
    monkeypatch.setattr(Beliefs, "updated", ask_meanwhile)
    with ThreadPoolExecutor(1) as pool:
        project.facts()
    assert len({question.id for question in meanwhile} - {first.id}) == 3


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_project_of_every_format_version_opens_and_goes_on(version, tmp_path, write):
    """The fixtures were written by the first release of each format. Never write them again."""
    project = Project(shutil.copytree(Path(__file__).parent / f"fixtures/v{version}", tmp_path / "old"))
    expected = {
        ("Ada Reed", "Acme"): "stated",
        ("Bo Lind", "Bolt"): "confirmed",
        ("Cy Moor", "Cog"): "given",
        ("Bolt", "Cog"): "given",
        ("Acme", "Cog"): "inferred",
    }
    assert {(fact.subject, fact.object): fact.status for fact in project.facts()}.items() >= expected.items()
    assert project.fact("founded", "ada reed", "Acme").evidence[0].fields["date"] == "2024-05-01"
    assert len({entry.kind for entry in project.history()}) == 7
    assert (project.precision()[0].checked, project.out_of_date()) == (1, None)
    project.add(write("more.txt", "Cy Moor founded Bolt."))
    assert project.fact("founded", "Cy Moor", "Bolt").status == "stated"
    project.learn()
    assert project.why("owns", "Acme", "Cog").chains
