from dataclasses import replace

from relwhy import Reader, Span
from relwhy.formats import parse_marked, read_mentions
from relwhy.labels import respell


def labelled(sentence, label, *words):
    mention = parse_marked(sentence)
    spans = tuple(Span(mention.text.index(word), mention.text.index(word) + len(word)) for word in words)
    return replace(mention, label=label, rationale=spans or None)


def test_a_correction_sets_label_and_rationale_and_outlives_the_next_round(nominals, tmp_path):
    sentence = "The [generator] creates electricity using much the same [principle] as the alternator."
    Reader.train([labelled(sentence, "Message-Topic(e1,e2)", "same")], tmp_path / "one", base="nominals")
    reader = Reader.train([labelled("A [cup] of [tea].", "NA")], tmp_path / "two", base=tmp_path / "one")
    prediction = reader.predict(sentence)
    assert (prediction.label, prediction.sufficient) == ("Message-Topic(e1,e2)", True)
    assert [word.text for word in prediction.rationale] == ["same"]
    assert reader.predict("A [cup] of [tea].").label == "Other"
    assert reader.labels == nominals.labels
    unrelated = "The [fire] was caused by [lightning]."
    assert reader.predict(unrelated) == nominals.predict(unrelated)


def test_corrections_add_a_relation_that_reaches_new_sentences(tmp_path):
    people = ["nurse", "pilot", "farmer", "teacher", "lawyer", "singer", "baker", "sailor", "judge"]
    verbs = ["married", "is married to", "wed", "is the spouse of"]
    sentences = [f"The [{a}] {verbs[i % 4]} a [{people[i - 3]}] last year." for i, a in enumerate(people)]
    reader = Reader.train([labelled(s, "spouse") for s in sentences], tmp_path / "model", base="nominals")
    assert reader.predict("In May the [doctor] married an [actor] from Leeds.").label == "spouse"
    assert reader.predict("The [baker] made a [cake] last year.").label == "Product-Producer(e2,e1)"


def test_new_relations_that_are_added_together_stay_apart(tmp_path):
    people = ["nurse", "pilot", "farmer", "teacher", "lawyer", "singer", "baker", "sailor", "judge"]
    verbs = {"spouse": "married", "opponent": "sued", "pupil": "studied under"}
    mentions = [
        labelled(f"The [{a}] {verb} a [{people[i - 3]}] last year.", relation)
        for relation, verb in verbs.items()
        for i, a in enumerate(people)
    ]
    reader = Reader.train(mentions, tmp_path / "model", base="nominals")
    assert [reader.predict(f"In May the [doctor] {verb} an [actor].").label for verb in verbs.values()] == list(verbs)


def test_fifty_corrections_hold_and_cost_nothing_elsewhere(nominals, data, tmp_path):
    mentions = list(read_mentions(data / "semeval2010" / "TEST_FILE_FULL.TXT"))[:1200]
    wrong = [m for m, p in zip(mentions, nominals.predict_all(mentions), strict=True) if p.label != m.label][:50]
    rest = [mention for mention in mentions if mention not in wrong]
    reader = Reader.train(wrong, tmp_path / "model", base="nominals")
    assert reader.evaluate(wrong).accuracy >= 90
    assert reader.evaluate(rest).macro_f1 >= nominals.evaluate(rest).macro_f1 - 0.3


def test_labels_are_respelled_as_the_model_spells_them():
    mention = labelled("[Ada] hired [Ben]", "employer(e2,e1)")
    turned = respell(mention, ["employer", "NA"], "NA")
    assert (turned.head.text, turned.tail.text, turned.label) == ("Ben", "Ada", ("employer",))
    assert respell(replace(mention, label="Cause"), ["Cause(e1,e2)"], None).label == ("Cause(e1,e2)",)
