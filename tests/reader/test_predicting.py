import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relwhy import Entity, InputError, Mention, Reader, Span
from relwhy.formats import parse_marked, read_mentions
from relwhy.reader import selection
from relwhy.reader.tagging import pieces

MOLD = "He had chest pains and [headaches] from [mold] in the bedrooms."


def words(prediction):
    return [word.text for word in prediction.rationale]


def claim(prediction):
    return [(fact.relation, fact.subject, fact.object) for fact in prediction.facts]


def test_mold_causes_headaches_because_of_from(nominals):
    prediction = nominals.predict(MOLD, scores=True)
    assert claim(prediction) == [("Cause-Effect", "mold", "headaches")]
    assert (words(prediction), prediction.sufficient) == (["from"], True)
    assert sum(prediction.scores.values()) == pytest.approx(1, abs=1e-4)
    assert prediction.scores[prediction.label] == prediction.confidence


def test_a_rationale_is_empty_only_where_no_word_signals_the_relation(nominals):
    assert words(nominals.predict("At the bottom of the [church] [steps] were three parishioners.")) == []
    assert "caused" in words(nominals.predict("[Acne] is caused by oily [skin]."))


def test_the_tail_may_come_first(nominals):
    mention = parse_marked(MOLD)
    turned = nominals.predict(replace(mention, head=mention.tail, tail=mention.head))
    assert (turned.label, claim(turned)) == ("Cause-Effect(e1,e2)", [("Cause-Effect", "mold", "headaches")])


def test_supplied_words_decide_and_the_rest_of_the_sentence_does_not(nominals):
    def with_word(sentence, word):
        mention = parse_marked(sentence)
        start = mention.text.index(word)
        return nominals.predict(replace(mention, rationale=(Span(start, start + len(word)),)))

    sentence = "The [water] was taken from or poured into the [tank]."
    assert with_word(sentence, "from").label == "Entity-Origin(e1,e2)"
    assert with_word(sentence, "into").label == "Entity-Destination(e1,e2)"
    assert (
        with_word("No [water] into any [tank] caused it", "into").confidence == with_word(sentence, "into").confidence
    )


def test_results_do_not_depend_on_batch_mates_or_threads(nominals, planted):
    mentions = [parse_marked(MOLD), *planted(60, seed=0)]
    single = Reader.load(threads=1)
    for together, alone in zip(nominals.predict_all(mentions), map(single.predict, mentions), strict=True):
        assert (together.label, together.rationale) == (alone.label, alone.rationale)
        assert together.confidence == pytest.approx(alone.confidence, abs=1e-5)


def test_a_long_text_is_windowed_round_the_pair(nominals):
    filler = "Nothing else happened that day. " * 400
    near = nominals.predict(filler + MOLD + " " + filler)
    assert (claim(near), words(near)) == ([("Cause-Effect", "mold", "headaches")], ["from"])
    far = nominals.predict(f"The [fire] began. {filler} It was caused by [lightning].")
    assert (far.head.text, far.tail.text) == ("fire", "lightning")
    assert all(far.text[word.start : word.end] == word.text for word in far.rationale)


def test_the_same_name_twice_is_told_apart_by_its_place(nominals):
    text = "The fire was caused by heat, and the heat came from a stove."
    first, second = (Mention(text, Entity(4, 8), Entity(start, start + 4)) for start in (23, 37))
    assert claim(nominals.predict(first)) == [("Cause-Effect", "heat", "fire")]
    assert nominals.predict(first).confidence != nominals.predict(second).confidence


def test_either_unicode_form_reads_alike(nominals):
    composed, decomposed = (
        nominals.predict(unicodedata.normalize(form, "🙂 The [café] is déjà in a [château]."))
        for form in ("NFC", "NFD")
    )
    assert (composed.label, composed.confidence) == (decomposed.label, decomposed.confidence)


@settings(derandomize=True, deadline=None)
@given(st.text("ab é\u0301中я🙂.'\n", min_size=1, max_size=40), st.data())
def test_any_two_spans_get_a_rationale_that_fits_the_text(nominals, text, data):
    text = f"a{text}b"
    starts = st.sampled_from([place for place, sign in enumerate(text) if not sign.isspace()])
    head, tail = (
        Entity(start, data.draw(st.integers(start + 1, len(text)))) for start in (data.draw(starts), data.draw(starts))
    )
    prediction = nominals.predict(Mention(text, head, tail))
    assert len(prediction.rationale) <= 3
    for word in prediction.rationale:
        assert text[word.start : word.end] == word.text
        assert all(word.end <= entity.start or entity.end <= word.start for entity in (head, tail))


def test_the_word_limit_can_be_changed():
    assert len(Reader.load(max_words=1).predict("The [fire] was caused by [lightning].").rationale) == 1


def test_offsets_from_python_are_checked(nominals):
    with pytest.raises(InputError, match="do not fit"):
        nominals.predict(Mention("A short text", Entity(0, 1), Entity(8, 40)))


def test_nominals_on_the_semeval_test_set(nominals, data):
    result = nominals.evaluate(read_mentions(data / "semeval2010" / "TEST_FILE_FULL.TXT"))
    assert result.macro_f1 >= 86
    assert result.calibration_error <= 0.04
    assert result.rationale.sufficiency >= 0.9


def test_sufficient_says_what_the_same_words_give_when_they_are_supplied(nominals, monkeypatch):
    nouns = ["pile", "rope", "market", "church", "student", "engine", "letter", "cellar"]
    links = ["of the", "was placed inside a", "made use of", "is rooted in", "sets out both"]
    mentions = [parse_marked(f"The [{a}] {link} [{b}].") for a in nouns for b in nouns for link in links if a != b]
    predictions = list(nominals.predict_all(mentions))
    supplied = nominals.predict_all(
        replace(m, rationale=p.rationale) for m, p in zip(mentions, predictions, strict=True)
    )
    assert [p.sufficient for p in predictions] == [
        p.label == q.label for p, q in zip(predictions, supplied, strict=True)
    ]

    monkeypatch.setattr(selection, "alternatives", lambda *_: [])
    first = list(nominals.predict_all(mentions))
    changed = [(before, after) for before, after in zip(first, predictions, strict=True) if before != after]
    assert changed
    for before, after in changed:
        assert not before.sufficient
        assert after == replace(before, rationale=after.rationale, sufficient=True)
        assert after.rationale or not after.facts


def test_the_tagger_cuts_a_long_list_between_names():
    text = ", ".join(["David Miller"] * 150)
    starts = [next(iter(words.values()))[0] for _, words in pieces(text, Reader.load("wiki").passes.vocabulary)]
    assert len(starts) > 2
    assert all(text.startswith("David", start) for start in starts)
