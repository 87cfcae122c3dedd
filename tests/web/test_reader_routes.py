import json
import shutil

import msgspec
import pytest

from relwhy import Reader
from relwhy.formats import read_mentions

MOLD = "He had chest pains and [headaches] from [mold] in the bedrooms."
RECORD = {
    "id": 7,
    "text": "😀 He had headaches from mold.",
    "head": {"start": 9, "end": 18},
    "tail": {"start": 24, "end": 28},
}
WRONG = {"text": "The [kettle] sat beside the [lamp].", "label": "Cause-Effect(e2,e1)", "rationale": ["beside"]}


@pytest.fixture
def client(connect):
    return connect(model="nominals")


@pytest.fixture
def terms(tmp_path):
    (tmp_path / "terms.txt").write_text("headaches\nmold\n")
    return str(tmp_path / "terms.txt")


def test_predictions_are_the_readers_own(connect):
    mentions = [RECORD, MOLD, RECORD | {"rationale": [{"start": 5, "end": 8}]}]
    expected = json.loads(msgspec.json.encode(list(Reader.load().predict_all(mentions))))
    assert connect().post("/api/predict", json=mentions).json() == expected
    assert expected[0]["head"]["text"] == "headaches"


def test_no_mentions_and_no_text_give_empty_lists(connect, terms):
    client = connect(model="nominals", entities=terms)
    assert client.post("/api/predict", json=[]).json() == []
    assert client.post("/api/extract", json={"text": ""}).json() == []


def test_extract_gives_facts_with_evidence(connect, terms):
    client = connect(model="nominals", entities=terms)
    [fact] = client.post("/api/extract", json={"text": "🙂 Hello. The headaches were caused by mold."}).json()
    assert (fact["relation"], fact["subject"], fact["object"]) == ("Cause-Effect", "mold", "headaches")
    assert fact["evidence"][0]["start"] == 9


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (json.dumps([MOLD, RECORD | {"tail": {"start": 24, "end": 99}}]), 422, "Mention 2"),
        ('["no entities here"]', 422, "Mark two entities"),
        ("[3]", 422, "Mention 1"),
        (json.dumps(RECORD), 422, "list"),
        (json.dumps([MOLD] * 10_001), 422, "at most 10000"),
        ('["[a] \\ud83d [b]"]', 400, "not JSON"),
        ("[", 400, "not JSON"),
    ],
    ids=range(7),
)
def test_bad_mentions_are_refused_with_the_cause(client, body, status, message):
    reply = client.post("/api/predict", content=body, headers={"Content-Type": "application/json"})
    assert reply.status_code == status
    assert message in reply.json()["detail"]


def test_a_forgotten_content_type_is_named(client):
    assert "Content-Type" in client.post("/api/predict", data={"a": "b"}).json()["detail"]


def test_a_request_cannot_name_a_model_by_its_path(client):
    reply = client.post("/api/predict", json=[MOLD], params={"model": str(Reader.load().folder.path)})
    assert reply.status_code == 422
    assert "Choose from: nominals" in reply.json()["detail"]


def test_project_routes_say_how_to_get_a_project(client):
    reply = client.get("/api/facts")
    assert reply.status_code == 404
    assert "relwhy serve PROJECT" in reply.json()["detail"]


def test_every_route_is_documented(client):
    operations = [each for path in client.get("/openapi.json").json()["paths"].values() for each in path.values()]
    assert len(operations) > 25
    assert [each["operationId"] for each in operations if not each.get("description")] == []


def test_without_a_project_corrections_are_a_file_of_mentions(client, tmp_path):
    for mention in (WRONG | {"label": "Other"}, WRONG):
        client.post("/api/corrections", json={"mention": mention}).raise_for_status()
    [saved] = read_mentions(tmp_path / "corrections" / "nominals.jsonl")
    assert (saved.label, saved.rationale[0].text) == (WRONG["label"], "beside")


def test_a_change_to_the_file_of_corrections_is_kept(client, tmp_path):
    client.post("/api/corrections", json={"mention": WRONG}).raise_for_status()
    file = tmp_path / "corrections" / "nominals.jsonl"
    file.write_text(file.read_text().replace(WRONG["label"], "Mine"), encoding="utf-16")
    client.post("/api/corrections", json={"mention": {"text": MOLD, "label": "Other"}}).raise_for_status()
    assert [saved.label for saved in read_mentions(file)] == ["Mine", "Other"]


@pytest.mark.parametrize("in_project", [False, True])
def test_retraining_learns_a_correction_and_forgets_one_that_is_taken_back(connect, project, finish, in_project):
    project.use_model("nominals")
    client = connect(project) if in_project else connect(model="nominals")

    def label():
        return client.post("/api/predict", json=[WRONG["text"]]).json()[0]["label"]

    original = label()
    for mention in ({"text": MOLD, "label": "Cause-Effect(e2,e1)"}, WRONG):
        client.post("/api/corrections", json={"mention": mention}).raise_for_status()
    comparison = finish(client, client.post("/api/retrain"))["result"]["comparisons"][-1]
    assert (comparison["right_before"], comparison["right_after"]) == (False, True)
    assert label() == WRONG["label"]

    client.delete(f"/api/corrections/{client.get('/api/corrections').json()[-1]['id']}").raise_for_status()
    assert finish(client, client.post("/api/retrain"))["state"] == "done"
    assert label() == original


def test_a_relation_is_listed_once_although_both_orders_find_it(connect, terms):
    client = connect(model="nominals", entities=terms)
    first, second = client.post("/api/sentences", json={"text": "Hello. The headaches were caused by mold."}).json()
    assert [len(first["predictions"]), len(second["predictions"])] == [0, 1]


def test_a_missing_model_fails_only_the_requests_that_need_it(connect, project, tmp_path):
    model = shutil.copytree(Reader.load().folder.path, tmp_path / "model")
    project.use_model(model)
    shutil.rmtree(model)
    client = connect(project)
    assert [client.get(f"/api/{path}").status_code for path in ("server", "facts", "model")] == [200, 200, 422]
