import logging
import random
import struct
from dataclasses import replace

import pytest
from tokenizers import Tokenizer

from relwhy import Entity, InputError, Mention, Reader, Span
from relwhy.formats import parse_marked
from relwhy.reader import selection
from relwhy.reader.columns import Columns
from relwhy.reader.cues import with_cues
from relwhy.reader.learning import checkpoint, distilling, fitting
from relwhy.reader.learning.vectors import read_vectors
from relwhy.reader.presets import PRESETS


def found_cues(reader, mentions, cues):
    related = [mention for mention in mentions if mention.label in cues]
    hits = [
        p.label == m.label and any(word.text in cues[m.label] for word in p.rationale)
        for m, p in zip(related, reader.predict_all(related), strict=True)
    ]
    return sum(hits) / len(hits)


def test_training_finds_planted_cues_without_rationale_labels(trained, planted, cues):
    assert found_cues(trained, planted(100, seed=1), cues) > 0.95
    assert trained.evaluate([m for m in planted(100, seed=1) if m.label in cues]).rationale.length < 2


def test_the_paper_preset_finds_them_too(train, planted, cues, tmp_path):
    mentions, rng = planted(400, seed=0), random.Random(0)
    words = sorted({word for mention in mentions for word in mention.text.rstrip(".").split()})
    vectors = tmp_path / "glove.txt"
    vectors.write_text("".join(f"{word} {' '.join(str(rng.gauss()) for _ in range(64))}\n" for word in words))
    reader = train(mentions, preset="paper", backbone=str(vectors), epochs=20)
    assert found_cues(reader, planted(100, seed=1), cues) > 0.9


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", b"fox 1 2\nowl 3 4\n"),
        ("word2vec.txt", b"2 2\nfox 1 2\nowl 3 4\n"),
        ("word2vec.bin", b"2 2\nfox " + struct.pack("<2f", 1, 2) + b"owl " + struct.pack("<2f", 3, 4)),
    ],
)
def test_vector_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    table, tokenizer = read_vectors(tmp_path / name, ["An OWL"])
    reloaded = Tokenizer.from_str(tokenizer.to_str())
    assert table.weight[reloaded.encode("fox OWL emu").ids].tolist() == [[1, 2], [3, 4], [0, 0]]


def test_a_preset_cuts_its_own_backbone_and_no_other(train, planted, backbone, monkeypatch):
    monkeypatch.setitem(PRESETS, "accurate", replace(PRESETS["accurate"], backbone=backbone, layers=1))
    readers = (train(planted(16, seed=0), preset="accurate", backbone=given, epochs=1) for given in (None, backbone))
    assert [reader.folder.config.architecture["transformer"]["num_hidden_layers"] for reader in readers] == [1, 2]


def test_rationale_labels_steer_the_generator(train, planted, monkeypatch):
    def last_word(mention):
        return Span(mention.tail.end + 1, len(mention.text) - 1)

    mentions = [replace(m, rationale=(last_word(m),)) if i % 5 else m for i, m in enumerate(planted(120, seed=0))]
    tests = planted(20, seed=1)
    monkeypatch.setattr(selection, "alternatives", lambda *_: [])  # These labels never suffice.
    predictions = train(mentions, epochs=4).predict_all(tests)
    assert [[word.start for word in p.rationale] for p in predictions] == [[last_word(m).start] for m in tests]


def test_cue_words_become_rationale_labels():
    mention = replace(parse_marked("By then the [fire] was Caused by [heat] by noon."), label="Cause(e2,e1)")
    (cued,) = with_cues([mention], {"Cause": ["caused by", "from"]})
    assert [word.text for word in cued.rationale] == ["Caused", "by"]
    with pytest.raises(InputError, match="Did you mean 'Cause'"):
        with_cues([mention], {"Causes": ["from"]})


def test_a_run_repeats_from_its_seed_even_when_interrupted(train, planted, tmp_path, monkeypatch, caplog):
    def stop(done, total):
        if done == total - 3:
            raise KeyboardInterrupt

    mentions = planted(50, seed=0)
    whole, other_seed = train(mentions, epochs=4), train(mentions, epochs=4, seed=1)
    monkeypatch.setattr(checkpoint, "INTERVAL", 0)
    monkeypatch.setattr(checkpoint, "SAVING_SHARE", 1)
    with pytest.raises(KeyboardInterrupt):
        train(mentions, tmp_path / "model", epochs=4, progress=stop)
    assert not (tmp_path / "model").exists()
    with caplog.at_level(logging.INFO, "relwhy"):
        resumed = train(mentions, tmp_path / "model", epochs=4)
    assert "Resuming at step" in caplog.text
    assert "Taking 'Other' to mean no relation" in caplog.text
    assert resumed.folder.files() == whole.folder.files() != other_seed.folder.files()
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize("own_dev", [False, True])
def test_a_held_out_tenth_is_learnt_after_it_is_scored_and_a_users_dev_data_never(train, planted, monkeypatch, own_dev):
    mentions, dev, learnt, at_scoring = planted(80, seed=0), planted(8, seed=1), set(), []
    loss, evaluate = fitting.Game.loss, Reader.evaluate

    def noted_loss(game, batch, rng):
        learnt.update(group[0].pair.passage.text for group in batch)
        return loss(game, batch, rng)

    def noted_evaluate(reader, scored):
        at_scoring.extend(mention.text in learnt for mention in scored)
        return evaluate(reader, scored)

    monkeypatch.setattr(fitting.Game, "loss", noted_loss)
    monkeypatch.setattr(Reader, "evaluate", noted_evaluate)
    train(mentions, dev=dev if own_dev else None, epochs=1)
    assert at_scoring == [False] * 8
    assert learnt == {mention.text for mention in mentions}


def test_several_labels_on_one_pair_with_no_none_label(train, planted):
    def both(count, seed):
        related = [m for m in planted(count, seed) if m.label != "Other"]
        return [replace(m, label=("owns", "has ✓")) if m.label == "owns" else m for m in related]

    reader, tests = train(both(300, seed=0), epochs=14), both(60, seed=1)
    assert reader.none_label is None
    found = [{fact.relation for fact in prediction.facts} for prediction in reader.predict_all(tests)]
    assert sum(labels == set(m.labels) for labels, m in zip(found, tests, strict=True)) > 0.9 * len(tests)
    assert {fact.relation for fact in reader.predict("then [fox] just holds very [owl] soon.").facts} == {
        "owns",
        "has ✓",
    }
    assert [fact.relation for fact in reader.predict("then [fox] just sparks very [owl] soon.").facts] == ["causes"]


def test_data_that_is_98_percent_no_relation(train, planted):
    pool = planted(8000, seed=0)
    mentions = [m for m in pool if m.label == "Other"][:1960] + [m for m in pool if m.label == "owns"][:40]
    tests = [m for m in planted(200, seed=1) if m.label in ("Other", "owns")]
    assert train(mentions, epochs=10).evaluate(tests).micro_f1 > 90


def test_documents_teach_a_tagger(train, planted):
    def both_orders(mention):
        head, tail = replace(mention.head, type="ANIMAL"), replace(mention.tail, type="ANIMAL")
        label = () if mention.label == "Other" else mention.label
        return [
            Mention(mention.text, *pair, label=x, entities=(head, tail))
            for pair, x in [((head, tail), label), ((tail, head), ())]
        ]

    reader = train([pair for mention in planted(200, seed=0) for pair in both_orders(mention)], epochs=8)
    text = "soon fox then holds also very owl once."
    fox, owl = entities = (Entity(5, 8, "fox", "ANIMAL"), Entity(30, 33, "owl", "ANIMAL"))
    assert reader.tag([text, ""]) == [entities, ()]
    forward, backward = reader.relate(Mention(text, *pair, entities=entities) for pair in [(fox, owl), (owl, fox)])
    assert (forward.label, backward) == ("owns", None)


def test_training_further_adds_a_relation_and_keeps_the_rest(train, trained, planted):
    mentions = [replace(m, label="meets") if "greets" in m.text else m for m in planted(200, seed=2)]
    reader = train(mentions, base=trained.folder.path, epochs=5)
    assert reader.labels == (*trained.labels, "meets")
    assert reader.evaluate(mentions).macro_f1 > 90


def test_a_teachers_student_finds_the_cues(train, trained, planted, cues):
    assert found_cues(train(planted(100, seed=3), teacher=trained.folder.path, epochs=16), planted(60, 1), cues) > 0.9


def test_a_teacher_labels_new_sentences(train, trained, planted, monkeypatch):
    made, imitations = [], fitting.imitations
    monkeypatch.setattr(fitting, "imitations", lambda *given: made.extend(imitations(*given)) or made)
    mentions = planted(80, seed=3)
    train(mentions, dev=planted(8, seed=4), teacher=trained.folder.path, epochs=1)
    assert len({x.pair.passage.text for [x] in made} - {mention.text for mention in mentions}) > len(mentions)
    columns = Columns(trained.folder.config)
    truth = [columns.of(mention.label, False) for mention in mentions] * distilling.COPIES
    assert sum(x.target.argmax() == column for [x], column in zip(made, truth, strict=True)) > 0.9 * len(made)


@pytest.mark.parametrize(
    ("label", "options", "message"),
    [
        (None, {}, "no labels"),
        ("owns", {}, "Every mention is labelled 'owns'"),
        ("owns", {"none_label": "nil"}, "No mention has the label 'nil'"),
    ],
)
def test_unusable_data(planted, tmp_path, label, options, message):
    with pytest.raises(InputError, match=message):
        Reader.train([replace(m, label=label) for m in planted(8, seed=0)], tmp_path / "model", **options)
    assert not any(tmp_path.iterdir())
