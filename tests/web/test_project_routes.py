import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor

from relwhy.project import Project

OWNS = {"relation": "owns", "subject": "Halcyon Group", "object": "Quillon Optics"}


def names(facts):
    return [(fact["relation"], fact["subject"], fact["object"]) for fact in facts]


def test_pages_of_facts_make_up_the_projects_list(client, project):
    pages = [client.get("/api/facts", params={"offset": offset, "limit": 7}).json() for offset in range(0, 140, 7)]
    expected = [(fact.relation, fact.subject, fact.object) for fact in project.facts()]
    assert names(fact for page in pages for fact in page["items"]) == expected
    assert pages[0]["total"] == len(expected) > 7


def test_the_download_is_the_selection(client):
    selection = {"search": "halcyon", "relation": "owns"}
    shown = client.get("/api/facts", params=selection).json()["items"]
    file = client.get("/api/facts/download", params=selection)
    assert names(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))) == names(shown) != []
    assert 'filename="facts.csv"' in file.headers["Content-Disposition"]
    assert client.get("/api/facts/download", params={"format": "doc"}).status_code == 422


def test_why_puts_each_step_in_words(client):
    why = client.get("/api/why", params=OWNS).json()
    last = why["explanation"]["chains"][0]["steps"][-1]
    assert why["believed"]
    assert "&" in last["premise"]
    assert " and " in why["wording"][last["premise"]]
    assert why["neighbours"]
    assert tuple(OWNS.values()) not in names(why["neighbours"])


def test_a_step_that_starts_from_a_known_fact_is_judged_as_that_fact(client):
    entities = {"X": "Halcyon Group", "Z": "Brightloom Sensors"}
    step = {"premise": "given", "conclusion": "owns(X, Z)", "belief": 1, "source": "given", "entities": entities}
    question = client.post("/api/questions", json=OWNS | {"step": step}).json()
    assert (question["kind"], question["pairs"]) == ("fact", [list(entities.values())])


def test_an_answer_and_its_undo_report_what_they_changed(client):
    question = client.post("/api/questions", json=OWNS).json()
    answered = client.post("/api/answers", json=[{"id": question["id"], "answer": "no"}]).json()["round"]
    undone = client.post("/api/undo", json={"id": answered, "annotator": "bo"}).json()["round"]
    together = client.get(f"/api/changes/{undone}", params={"since": answered}).json()
    assert (together["added"]["total"], together["withdrawn"]["total"]) == (0, 0)
    assert tuple(OWNS.values()) in names(client.get(f"/api/changes/{answered}").json()["withdrawn"]["items"])
    assert tuple(OWNS.values()) in names(client.get(f"/api/changes/{undone}").json()["added"]["items"])
    history = client.get("/api/history").json()["items"]
    assert [(each["kind"], each["annotator"], each["undone"]) for each in history] == [
        ("undo", "bo", False),
        ("answer", "", True),
    ]


def test_skipped_questions_make_room_for_others(client):
    first, second = (each["id"] for each in client.get("/api/questions", params={"n": 2}).json())
    assert [each["id"] for each in client.get("/api/questions", params={"n": 1, "skip": first}).json()] == [second]


def test_a_batch_with_a_bad_answer_records_nothing(client, project):
    good = {"id": project.ask(1)[0].id, "answer": "yes"}
    for bad in ({"id": "nope", "answer": "yes"}, good | {"answer": "maybe"}):
        assert client.post("/api/answers", json=[good, bad]).status_code == 422
    assert project.history() == []


def test_annotators_and_a_learn_share_a_project(client, project):
    questions = client.get("/api/questions", params={"n": 3}).json()
    answers = [{"id": each["id"], "answer": "yes", "annotator": name} for each in questions for name in "abcd"]
    with ThreadPoolExecutor(5) as pool:
        learning = pool.submit(Project(project.path).learn)
        list(pool.map(lambda answer: client.post("/api/answers", json=[answer]).raise_for_status(), answers))
        learning.result()
    assert [each["answers"] for each in client.get("/api/agreement").json()["annotators"]] == [3] * 4


def test_an_edit_on_disk_is_never_overwritten(client, project):
    opened = client.get("/api/rules").json()
    (project.path / "rules.txt").write_text("relation theirs\n")
    assert client.put("/api/rules", json=opened | {"text": "relation mine\n"}).status_code == 409
    assert (project.path / "rules.txt").read_text() == "relation theirs\n"


def test_a_failed_task_says_why(client, project, finish):
    (project.path / "rules.txt").write_text("owns(X, Y) =>\n")
    task = finish(client, client.post("/api/learn"))
    assert task["state"] == "failed"
    assert "line 1" in task["error"]


def test_an_upload_stays_in_the_project_and_can_be_removed_and_restored(client, project):
    files = [
        ("files", ("../../new.txt", b"Halcyon Group bought Fernhill Foods.")),
        ("files", ("photo.png", b"\x89PNG")),
    ]
    added = client.post("/api/documents", files=files).json()
    assert (added["added"], added["mentions"]) == (1, 1)
    assert "photo.png" in added["skipped"][0]
    assert [path.name for path in (project.path / "uploads").iterdir()] == ["new.txt"]
    [document] = client.get("/api/documents", params={"search": "new.txt"}).json()["items"]
    client.delete("/api/documents", params={"name": document["name"]}).raise_for_status()
    assert project.documents("new.txt") == []
    client.post("/api/documents/restore", params={"name": document["name"]}).raise_for_status()
    assert [each.name for each in project.documents("new.txt")] == [document["name"]]


def test_a_restored_document_brings_back_neither_other_rows_nor_ignored_labels(client, project, tmp_path):
    (tmp_path / "extra").mkdir()
    (tmp_path / "extra/rows.csv").write_text("id,text\n1,Halcyon Group grew.\n2,Corvid Freight shrank.\n")
    (tmp_path / "extra/pair.jsonl").write_text(json.dumps({"text": "[Ada] bought [Acme].", "label": "owns"}))
    project.add(*(tmp_path / "extra").iterdir(), ignore_labels=True)
    pair, _, second_row = before = project.documents("extra")
    for document in before:
        client.delete("/api/documents", params={"name": document.name}).raise_for_status()
    for document in (pair, second_row):
        client.post("/api/documents/restore", params={"name": document.name}).raise_for_status()
    assert project.documents("extra") == [pair, second_row]
    assert client.post("/api/documents/restore", params={"name": "never.txt"}).status_code == 422


def test_an_entity_known_by_an_id_is_shown_by_its_name(client):
    head, tail = {"start": 0, "end": 3, "id": "Q7259"}, {"start": 16, "end": 22}
    mention = {"text": "Ada was born in London.", "head": head, "tail": tail, "label": "bornIn"}
    client.post("/api/documents", files={"files": ("ada.jsonl", json.dumps(mention))}).raise_for_status()
    [fact] = client.get("/api/facts", params={"search": "london"}).json()["items"]
    assert (fact["subject"], fact["subject_name"], fact["object_name"]) == ("Q7259", "Ada (Q7259)", "London")
