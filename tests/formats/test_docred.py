import json

import pytest

from relwhy.errors import InputError
from relwhy.formats import facts_of, read_documents
from relwhy.records import Triple


def named(sentence, first, last):
    return {"sent_id": sentence, "pos": [first, last], "type": "PER"}


ARTICLE = {
    "title": "Ada King",
    "sents": [
        ["Ada", "King", "(", '"', "Ada", '"', ")", "\xa0", "co", "-", "wrote", "Bo", "'s", "notes", "."],
        ["Bo", "left", "."],
    ],
    "vertexSet": [[named(0, 4, 5), named(0, 0, 2), named(0, 0, 2)], [named(0, 11, 12)], [named(1, 0, 1)]],
    "labels": [{"h": 0, "t": 1, "r": "P1"}, {"h": 0, "t": 2, "r": "P2"}],
}


def test_an_article(save):
    save("relation-names.json", '{"P1": "helped"}')
    document, other = read_documents(save("a.json", json.dumps([ARTICLE, ARTICLE | {"title": "Notes"}])))
    assert [sentence.text for sentence in document.sentences] == [
        """Ada King ("Ada") co-wrote Bo's notes.""",
        "Bo left.",
    ]
    assert [document.text[entity.start : entity.end] for entity in document.entities] == ["Ada King", "Ada", "Bo", "Bo"]
    assert [(link.head, link.tail) for link in document.links] == [(0, 2), (1, 2), (0, 3)]
    assert facts_of(document) == {
        Triple("helped", "Ada King", "Bo (Ada King)"),
        Triple("P2", "Ada King", "Bo (Ada King, 2)"),
    }
    assert not {entity.id for entity in document.entities} & {entity.id for entity in other.entities}


def test_a_test_set_without_labels_does_not_deny_its_facts(save):
    (document,) = read_documents(save("a.json", json.dumps([ARTICLE | {"labels": None}])))
    assert document.links is None


@pytest.mark.parametrize(
    ("change", "problem"),
    [({"vertexSet": [[named(1, 2, 9)]]}, "not in sentence 1"), ({"labels": [{"h": 0, "t": 7, "r": "P1"}]}, "0 and 7")],
)
def test_bad_positions(save, change, problem):
    with pytest.raises(InputError, match=problem):
        list(read_documents(save("a.json", json.dumps([ARTICLE | change]))))


def test_every_fact_of_redocred_is_reachable(data):
    documents = list(read_documents(data / "redocred/test_revised.json"))
    assert (len(documents), sum(len(facts_of(document)) for document in documents)) == (500, 17448)
