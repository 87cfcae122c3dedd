import csv

import pytest

from relwhy.errors import InputError
from relwhy.formats import read_answers, write_questions
from relwhy.records import Evidence

QUESTIONS = [
    {"id": "a1", "text": "=Is Zoë right?", "kind": "fact", "examples": [Evidence("d", 0, 9, "Zoë\nleft.")]},
    {
        "id": "b2",
        "text": "And this?",
        "kind": "implication",
        "premise": '"X, son of Y"',
        "patterns": ["X of Y", "Y's X"],
    },
]


def test_questions_come_back_as_answers(tmp_path):
    path = tmp_path / "questions.csv"
    write_questions(QUESTIONS, path)
    assert list(read_answers(path)) == []
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[0]["question"], rows[0]["example_1"], rows[1]["patterns"]) == (
        "'=Is Zoë right?",
        "Zoë left.",
        "X of Y | Y's X",
    )
    with path.open("w", encoding="utf-16", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows([rows[0], rows[1] | {"answer": " Weakly ", "annotator": "ann"}])
    assert list(read_answers(path)) == [{"id": "b2", "answer": "weakly", "annotator": "ann", "seconds": None}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"id": "a1", "answer": "yes", "annotator": "W9", "seconds": 4.5}'),
        ("crowd.csv", "HITId,WorkerId,WorkTimeInSeconds,Input.id,Input.answer,Answer.answer\nh,W9,4.5,a1,,YES\n"),
        ("german.csv", "ID;Answer;Annotator;Seconds\na1;y;W9;4,5\n"),
        ("a.xlsx", [["Round one"], ["answer", "id", "annotator", "seconds"], [True, "a1", "W9", 4.5]]),
    ],
)
def test_answers_from_elsewhere(save, name, content):
    assert list(read_answers(save(name, content))) == [{"id": "a1", "answer": "yes", "annotator": "W9", "seconds": 4.5}]


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.csv", "id,answer\na1,5", "line 2: '5' is not an answer. Write one of: yes, weakly, unsure, barely, no"),
        ("a.csv", "id,answer\n,yes", "id is missing"),
        ("a.csv", "id,answer,seconds\na1,yes,soon", "not a number of seconds"),
        ("a.csv", "id,verdikt\na1,yes", "must name id and answer"),
        ("a.jsonl", '{"id": "a1", "anwser": "yes"}', "must name id and answer"),
    ],
)
def test_unclear_answers_are_refused(save, name, content, problem):
    with pytest.raises(InputError, match=problem):
        list(read_answers(save(name, content)))
