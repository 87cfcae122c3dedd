import json
import shutil

import pytest

from relwhy import InputError
from relwhy.beliefs import sentence_model
from relwhy.extraction.observer import Observer
from relwhy.project import Project

BOUGHT = "Corvid Freight bought Greyfield Farms in May."
OWNS = ("owns", "Corvid Freight", "Greyfield Farms")


def mention(subject, object_, label=None):
    text = f"{subject} met {object_}."
    head, tail = {"start": 0, "end": len(subject)}, {"start": len(subject) + 5, "end": len(text) - 1}
    return json.dumps({"text": text, "head": head, "tail": tail, "label": label}) + "\n"


@pytest.fixture
def read(monkeypatch):
    """The items that reach the observer."""
    items, observe = [], Observer.observe
    monkeypatch.setattr(Observer, "observe", lambda self, batch: (observe(self, batch), items.extend(batch))[0])
    return items


def test_adding_a_file_twice_changes_nothing_however_its_path_is_typed(project, write, read, monkeypatch):
    path = write("new/a.txt", BOUGHT)
    assert project.add(path).added == 1
    before = list(project.facts()), project.documents()
    monkeypatch.chdir(path.parent)
    again = project.add("a.txt", "../new")
    assert (again.added, again.replaced, again.unchanged) == (0, 0, 1)
    assert (list(project.facts()), project.documents()) == before
    assert len(read) == 1


def test_new_documents_get_facts_without_training(project, write, believed, monkeypatch):
    monkeypatch.setattr(sentence_model, "descend", None)
    project.add(write("a.txt", BOUGHT))
    assert OWNS in believed(project)
    assert project.out_of_date() is None
    with pytest.raises(TypeError):
        project.learn()


def test_a_changed_file_replaces_its_mentions(project, write, believed):
    project.add(write("a.txt", BOUGHT))
    assert project.add(write("a.txt", "Corvid Freight bought Verdance Labs.")).replaced == 1
    assert OWNS not in believed(project)
    assert ("owns", "Corvid Freight", "Verdance Labs") in believed(project)


def test_only_the_changed_rows_of_a_table_are_read_again(empty, write, read):
    rows = ["id,text", f"1,{BOUGHT}", "2,Okafor met Vance.", "3,Solano met Abara."]
    empty.add(write("t.csv", "\n".join(rows)))
    empty.add(write("t.csv", "\n".join([*rows[:2], "2,Okafor met Abara."])))
    assert [document.text for document in read[3:]] == ["Okafor met Abara."]
    assert [document.name[-7:] for document in empty.documents()] == ["t.csv#1", "t.csv#2"]


def test_files_of_one_name_in_two_folders_are_both_kept(empty, write, monkeypatch):
    for folder in "ab":
        monkeypatch.chdir(write(f"{folder}/x.txt", BOUGHT).parent)
        empty.add("x.txt")
    assert len({document.name for document in empty.documents()}) == 2


def test_a_file_that_moved_with_its_folder_is_the_same_file(empty, write, tmp_path, monkeypatch):
    monkeypatch.chdir(write("old/x.txt", BOUGHT).parent)
    empty.add("x.txt")
    monkeypatch.chdir(shutil.move(tmp_path / "old", tmp_path / "new"))
    assert empty.add("x.txt").unchanged == 1


def test_removing_a_document_takes_its_facts_and_leaves_the_file(project, write, believed):
    before, path = list(project.facts()), write("a.txt", BOUGHT)
    project.add(path)
    assert project.remove(path) == 1
    assert list(project.facts()) == before
    assert path.exists()
    with pytest.raises(InputError, match="has no document"):
        project.remove(path)


def test_a_folder_or_one_row_can_be_removed(project, write):
    table = write("t.csv", f"id,text\n1,{BOUGHT}\n2,Okafor met Vance.")
    project.add(table)
    assert project.remove(f"{table}#1") == 1
    assert project.remove(project.path / "news") == 12
    assert [document.name for document in project.documents()] == [f"{table}#2"]
    assert not project.facts(relation="owns")


def test_a_copied_sentence_counts_once(project, write):
    project.add(write("a.txt", BOUGHT))
    once = project.fact(*OWNS)
    project.add(write("b.txt", BOUGHT), write("c.txt", BOUGHT.replace(" bought ", "\nbought ")))
    assert project.fact(*OWNS) == once
    assert len(once.evidence) == 1


def test_evidence_keeps_its_place_and_its_documents_fields(project, write):
    text = f"😀 News. {BOUGHT}"
    project.add(
        write("a.jsonl", json.dumps({"id": "n1", "text": text, "date": "2024-05-01", "url": "https://x.test/1"}))
    )
    [evidence] = project.fact(*OWNS).evidence
    assert evidence.fields.items() >= {"date": "2024-05-01", "url": "https://x.test/1"}.items()
    assert text[evidence.start : evidence.end] == evidence.text == BOUGHT
    assert [evidence.text[word.start : word.end] for word in evidence.rationale] == ["bought"]


def test_labels_become_known_facts_unless_ignored(empty, write):
    path = write(
        "m.jsonl", mention("Ann", "Bob", "knows") + mention("Cy", "Di", "knows(e2,e1)") + mention("Ed", "Flo", "Other")
    )
    assert empty.add(path).known_facts == 2
    assert {(fact.subject, fact.status) for fact in empty.facts(status="given")} == {("Ann", "given"), ("Di", "given")}
    assert empty.fact("knows", "Ann", "Bob").evidence[0].document == f"{path}#1"
    assert empty.add(path, ignore_labels=True).known_facts == 0
    assert empty.learn().facts == 0


def test_known_facts_show_at_once_and_call_for_learning(project, write):
    project.add(write("known.tsv", "subject\trelation\tobject\nAda\tbornIn\tLondon\n"))
    assert project.fact("bornIn", "Ada", "London").status == "given"
    assert "known facts" in project.out_of_date()
    assert project.learn().out_of_date is None
    project.add(write("known.tsv", "subject\trelation\tobject\nAda\tbornIn\tLeeds\n"))
    assert "known facts" in project.out_of_date()


def test_the_entities_and_the_model_are_remembered_when_the_project_moves(project, write, tmp_path):
    moved = Project(shutil.move(project.path, tmp_path / "elsewhere"))
    assert moved.add(write("a.txt", BOUGHT), moved.path / "news").mentions == 1
    assert (moved.overview().model, moved.overview().entities) == (None, str(moved.path / "names.csv"))


def test_an_edited_term_list_rereads_the_documents(project):
    with (project.path / "names.csv").open("a") as names:
        names.write("harbour festival,,EVENT\n")
    assert project.add(project.path / "news").replaced == 12
    assert project.identities("harbour festival")


def test_a_bad_record_adds_nothing_unless_it_is_skipped(empty, write):
    good, bad = write("a.txt", BOUGHT), write("m.jsonl", mention("Ann", "Bob") + "{oops\n" + mention("Cy", "Di"))
    with pytest.raises(InputError, match=r"m\.jsonl, line 2"):
        empty.add(good, bad)
    assert empty.documents() == []
    added = empty.add(good, bad, skip_bad=True)
    assert (added.added, added.mentions, added.bad_records) == (2, 3, 1)


def test_skipped_and_empty_files_are_listed(empty, write):
    files = [write("in/a.txt", BOUGHT), write("in/blank.txt", " \n"), write("in/photo.jpg", "")]
    added = empty.add(files[0].parent)
    assert added.added == 1
    assert [any(file.name in line for line in added.skipped) for file in files] == [False, True, True]


def test_a_projects_own_files_are_not_documents(project):
    added = project.add(project.path)
    assert (added.added, added.unchanged) == (0, 12)


def test_a_stopped_add_shows_nothing_and_resumes(empty, write, read, monkeypatch):
    monkeypatch.setattr("relwhy.extraction.jobs.BATCH", 1)
    path = write("t.csv", "text\n" + "".join(f"Okafor met Vance {n} times.\n" for n in range(10)))

    def interrupt(done):
        if done == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        empty.add(path, threads=1, progress=interrupt)
    assert empty.documents() == []
    assert empty.add(path, threads=1).mentions == 10
    assert len(read) == 10


def test_uploads_replace_by_name_and_go_when_removed(project):
    project.upload({"..\\..\\a.txt": b"Nothing here."})
    added = project.upload({"a.txt": BOUGHT.encode(), "b.pdf": b"%PDF-oops"})
    assert (added.replaced, len(added.skipped)) == (1, 1)
    assert project.fact(*OWNS).evidence[0].document == "a.txt"
    project.remove("a.txt")
    assert not list((project.path / "uploads").iterdir())


def test_a_cluster_gives_the_same_project(empty, project):
    from distributed import LocalCluster

    local = "127.0.0.1:0"
    addresses = {"host": "127.0.0.1", "dashboard_address": local, "worker_dashboard_address": local}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, protocol="tcp://", **addresses) as cluster:
        empty.add(project.path / "news", scheduler=cluster.scheduler_address)
    shutil.copy(project.path / "rules.txt", empty.path)
    assert list(empty.facts().triples()) == list(project.facts().triples())


def test_a_reader_labels_what_is_added_after_it_is_chosen(empty, write):
    assert empty.reader() is None
    empty.use_model("nominals")
    assert empty.reader() is empty.reader()
    text = "The fire was caused by lightning."
    empty.add(
        write("m.jsonl", json.dumps({"text": text, "head": {"start": 4, "end": 8}, "tail": {"start": 23, "end": 32}}))
    )
    [fact] = empty.facts()
    assert (fact.relation, fact.subject, fact.object, fact.status) == ("Cause-Effect", "lightning", "fire", "stated")
    assert empty.why("Cause-Effect", "lightning", "fire").chains[0].evidence[0].text == text
