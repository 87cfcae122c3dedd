from itertools import count, islice

import pytest

from relwhy.extraction.facts import extract
from relwhy.records import Document


@pytest.fixture
def facts(reader, terms):
    return lambda sources: list(extract(sources, reader, terms))


def test_a_document_s_sentences_merge_into_one_fact(facts):
    text = "King also founded Acme Corp in Ulm. Ada King founded Acme."
    [fact] = facts(Document("a", text, {"date": "1990"}))
    assert (fact.relation, fact.subject, fact.object, fact.confidence) == ("founder", "Ada King", "Acme", 0.9)
    assert [text[evidence.start : evidence.end] for evidence in fact.evidence] == [text[36:], text[:35]]
    first = fact.evidence[0]
    assert (first.fields, first.text[first.rationale[0].start : first.rationale[0].end]) == ({"date": "1990"}, "found")


def test_documents_keep_their_own_facts(facts):
    found = facts(["Ada King founded Acme.", "Ada King founded Acme."])
    assert [fact.evidence[0].document for fact in found] == ["text 1", "text 2"]


def test_a_copied_sentence_counts_once(facts):
    [fact] = facts("Ada King founded Acme.\n\nAda King\nfounded  Acme!")
    assert [evidence.start for evidence in fact.evidence] == [0]


@pytest.mark.parametrize("text", ["Ada King did not found Acme.", "Ada King plans to found Acme."])
def test_only_asserted_evidence_supports_a_fact(facts, text):
    assert facts(text) == []
    [fact] = facts(f"{text} Ada King also founded Acme.")
    assert (fact.confidence, len(fact.evidence), [doubt.text for doubt in fact.doubts]) == (0.7, 1, [text])


@pytest.mark.parametrize("text", ["", " \n", "Nothing has a name here.", "Ada King slept."])
def test_text_without_a_pair_gives_no_facts(facts, text):
    assert facts(text) == []


def test_a_path_is_a_file_and_a_string_never_is(facts, tmp_path):
    (tmp_path / "a.txt").write_text("Ada King founded Acme.")
    assert (len(facts(tmp_path / "a.txt")), facts(str(tmp_path / "a.txt"))) == (1, [])


def test_an_endless_input_streams(reader, terms):
    endless = (f"Ada King founded Acme in {year}." for year in count())
    assert len(list(islice(extract(endless, reader, terms), 3))) == 3
