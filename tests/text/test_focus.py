import re

import pytest

from relwhy.records import Document, Entity
from relwhy.text.focus import focused
from relwhy.text.pairs import pairs_of

NAMES = re.compile(r"(?P<PER>Ada|Bob|Eve|P\d+)|(?P<ORG>Acme|Beta|Gamma)|(?P<LOC>Ulm|Rome|Bavaria|Germany|L\d+)")


def shown(text):
    """For each pair that the reader gets, the words that it sees."""
    entities = tuple(Entity(*name.span(), name[0], name.lastgroup) for name in NAMES.finditer(text))
    seen = [found for _, pair, _ in pairs_of(Document("a", text, entities=entities)) if (found := focused(pair))]
    for mention in seen:
        assert {mention.head, mention.tail} <= set(mention.entities)
        assert all(mention.text[entity.start : entity.end] == entity.text for entity in mention.entities)
    return {(mention.head.text, mention.tail.text): " ".join(mention.text.split()) for mention in seen}


def test_each_member_of_a_list_is_read_in_the_lists_place():
    seen = shown("Ada and Bob founded Acme, Beta and Gamma in Ulm.")
    assert seen["Ada", "Beta"] == "Ada founded Beta in Ulm."
    assert seen["Beta", "Ulm"] == "Ada and Bob founded Beta in Ulm."
    assert seen["Acme", "Beta"] == "Ada and Bob founded Acme, Beta and Gamma in Ulm."


def test_two_names_are_a_list_as_a_subject_or_beside_a_list():
    assert shown("Ada and Bob jointly founded Acme.")["Ada", "Acme"] == "Ada jointly founded Acme."
    assert shown("Ada met Bob and Eve in Ulm and Rome.")["Ada", "Eve"] == "Ada met Eve in Ulm and Rome."
    assert shown("In Ulm, Ada and Bob married.")["Ulm", "Bob"] == "In Ulm, Bob married."
    assert shown("Ada met Bob and Eve.")["Ada", "Eve"] == "Ada met Bob and Eve."


@pytest.mark.parametrize("text", ["Ada was born in Ulm, Bavaria, Germany.", "In Ulm, Bavaria, Ada married Bob."])
def test_an_address_is_no_list(text):
    assert set(shown(text).values()) == {text}


@pytest.mark.parametrize("joint", [";", ", and", " while"])
def test_parallel_clauses_are_not_crossed(joint):
    assert list(shown(f"Ada was born in Ulm{joint} Bob was born in Rome.")) == [("Ada", "Ulm"), ("Bob", "Rome")]


def test_other_clauses_are():
    assert ("Ada", "Acme") in shown("Ada left Ulm when Acme hired her in Rome.")


def test_a_name_that_stands_twice_is_read_where_it_is_nearer():
    text = "Ada left Ulm, so that in time Ada could found Acme."
    entities = tuple(Entity(*name.span(), name[0], name.lastgroup) for name in NAMES.finditer(text))
    pairs = [pair for _, pair, _ in pairs_of(Document("a", text, entities=entities)) if focused(pair)]
    assert [pair.head.start for pair in pairs if (pair.head.text, pair.tail.text) == ("Ada", "Acme")] == [30]


def test_a_crowded_sentence_costs_in_step_with_its_entities():
    clauses = shown("; ".join(f"P{n} was born in L{n}" for n in range(50)) + ".")
    assert [text.strip(" ;.") for text in clauses.values()] == [f"P{n} was born in L{n}" for n in range(50)]
    listed = shown(", ".join(f"P{n}" for n in range(99)) + " were born in Ulm.")
    assert listed == {(f"P{n}", "Ulm"): f"P{n} were born in Ulm." for n in range(99)}
    assert len(shown(" near ".join(f"L{n}" for n in range(100)))) < 700
