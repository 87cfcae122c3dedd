from importlib.metadata import entry_points

import pytest

TEXT = "Ada Lovelace was born in London."


@pytest.fixture
def nlp():
    import spacy

    return spacy.blank("en")


def births(doc):
    return [(fact.subject, fact.object) for fact in doc._.facts if fact.relation == "place of birth"]


def test_the_component_is_found_by_its_entry_point_and_tags_for_itself(nlp):
    assert entry_points(group="spacy_factories")["relwhy"].module == "relwhy.extraction.component"
    nlp.add_pipe("relwhy")
    assert [births(doc) for doc in nlp.pipe([TEXT, ""])] == [[("Ada Lovelace", "London")], []]


def test_it_takes_the_pipeline_s_entities_and_its_facts_survive_serialising(nlp):
    from spacy.tokens import Doc

    patterns = [{"label": "PERSON", "pattern": "Lovelace"}, {"label": "GPE", "pattern": "London"}]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("relwhy")
    assert births(Doc(nlp.vocab).from_bytes(nlp(TEXT).to_bytes())) == [("Lovelace", "London")]
