import json

import pytest

from relwhy.errors import InputError
from relwhy.formats import facts_of, read_documents
from relwhy.records import Entity, Triple


def region(key, start, end, text):
    return {"id": key, "type": "labels", "value": {"start": start, "end": end, "text": text, "labels": ["PER"]}}


RESULTS = [
    region("a", 2, 10, "Ada\\nKing"),
    region("b", 14, 17, " Bo"),
    {"type": "choices", "value": {"choices": ["news"]}},
    {"type": "relation", "from_id": "a", "to_id": "b", "direction": "left", "labels": ["helped"]},
    {"type": "relation", "from_id": "a", "to_id": "b", "direction": "bi", "labels": []},
]
DATA = {"story": "😀 Ada\nKing met Bo", "url": "u"}


def read(save, **task):
    (document,) = read_documents(save("tasks.json", json.dumps([{"id": 4, "data": DATA, **task}])))
    return document


def test_the_last_finished_annotation_counts(save):
    document = read(save, annotations=[{"result": []}, {"result": RESULTS}, {"result": [], "was_cancelled": True}])
    assert document.entities == (Entity(2, 10, "Ada\nKing", "PER"), Entity(15, 17, "Bo", "PER"))
    assert document.fields == {"url": "u"}
    pair = ("Bo", "Ada King")
    assert facts_of(document) == {Triple("helped", *pair), Triple("related", *pair), Triple("related", *pair[::-1])}


def test_predictions_are_not_taken_for_labels(save):
    document = read(save, annotations=[], predictions=[{"result": RESULTS}])
    assert (len(document.entities), document.links) == (2, None)


def test_offsets_from_an_old_version_are_explained(save):
    with pytest.raises(InputError, match="UTF-16"):
        read(save, annotations=[{"result": [region("b", 16, 18, "Bo")]}])
