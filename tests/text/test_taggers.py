import pytest

from relwhy.errors import InputError
from relwhy.formats import Term
from relwhy.text.taggers import load_tagger
from relwhy.text.terms import TermFinder


def found(text, *terms):
    [entities] = TermFinder(terms).tag([text])
    assert all(text[entity.start : entity.end] == entity.text for entity in entities)
    return [(entity.text, entity.identity) for entity in entities]


def test_names_are_found_through_case_wrapping_punctuation_and_plurals():
    terms = Term("Aspirin", ("acetylsalicylic acid",), "DRUG"), Term("headache")
    assert found("😀(aspirin),Acetylsalicylic\nacid's headaches; aspiring", *terms) == [
        ("aspirin", "Aspirin"),
        ("Acetylsalicylic\nacid", "Aspirin"),
        ("headaches", "headache"),
    ]


def test_the_longest_name_wins():
    assert found("New York Times, New York", Term("New York"), Term("York"), Term("New York Times", id="Q9684")) == [
        ("New York Times", "Q9684"),
        ("New York", "New York"),
    ]


def test_plain_words_are_not_taken_for_names():
    terms = Term("WHO"), Term("US"), Term("Will"), Term("William")
    assert found("Who will tell us? The WHO, the US, Will and Williams.", *terms) == [
        ("WHO", "WHO"),
        ("US", "US"),
        ("Will", "Will"),
    ]


def test_any_script_and_either_unicode_form():
    terms = Term("Zürich"), Term("马云"), Term("Москва")
    assert [identity for _, identity in found("Zu\u0308rich 是马云的 МОСКВА", *terms)] == ["Zürich", "马云", "Москва"]


def test_russian_names_are_found_in_any_case():
    terms = Term("Москва"), Term("Толстой"), Term("Иванов")
    assert [identity for _, identity in found("В Москве у Толстого, с Ивановым", *terms)] == [t.name for t in terms]


def test_an_alias_of_two_terms_picks_neither():
    assert found("Obama", Term("Barack Obama", ("Obama",)), Term("Michelle Obama", ("Obama",))) == [("Obama", "Obama")]


def test_a_spacy_pipeline_is_a_source(tmp_path):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Ada King"}])
    nlp.to_disk(tmp_path)
    [(entity,), none] = load_tagger(str(tmp_path)).tag(["😀 Ada\nKing left.", "Nobody."])
    assert (entity.start, entity.end, entity.type, none) == (2, 10, "PER", ())


def test_a_hugging_face_token_classifier_is_a_source(tmp_path):
    import torch
    import transformers

    vocabulary = {word: n for n, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ada", "left"])}
    transformers.BertTokenizer(vocab=vocabulary, model_max_length=64).save_pretrained(tmp_path)
    config = transformers.BertConfig(
        vocab_size=7, hidden_size=2, num_hidden_layers=0, num_attention_heads=1, id2label={0: "O", 1: "B-PER"}
    )
    model = transformers.BertForTokenClassification(config)
    with torch.no_grad():  # Weights set by hand: the word "ada" is a person and nothing else is.
        model.bert.embeddings.word_embeddings.weight[:] = torch.tensor([[9.0, 0.0]] * 5 + [[0.0, 9.0], [9.0, 0.0]])
        model.classifier.weight[:] = torch.eye(2)
    model.save_pretrained(tmp_path)
    short, long = load_tagger(str(tmp_path)).tag(["Ada left", "left " * 100 + "Ada"])
    assert [(entity.start, entity.text, entity.type) for entity in short + long] == [
        (0, "Ada", "PER"),
        (500, "Ada", "PER"),
    ]


@pytest.mark.parametrize(
    ("source", "advice"),
    [("lists/terms.csv", "term list"), ("xx_no_such_model", "python -m spacy download xx_no_such_model")],
)
def test_an_unknown_source_says_what_to_do(source, advice):
    with pytest.raises(InputError, match=advice):
        load_tagger(source)
