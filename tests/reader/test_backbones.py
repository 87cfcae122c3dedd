import shutil
from dataclasses import replace

import pytest
from transformers import AutoConfig, AutoModel

from relwhy import InputError, Reader
from relwhy.formats import parse_marked
from relwhy.reader.learning import trainer
from relwhy.reader.learning.building import start_from
from relwhy.reader.learning.calibration import engine_of
from relwhy.reader.passages import pairs_of
from relwhy.reader.reading import Passes

SMALL = {"vocab_size": 40, "hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
FAMILIES = {
    "albert": {"embedding_size": 16},
    "deberta-v2": {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "position_buckets": 16},
    "distilbert": {"hidden_dim": 32},
    "electra": {"embedding_size": 16},
    "modernbert": {"local_attention": 8, "pad_token_id": 0},
    "mpnet": {},
    "xlm-roberta": {},
}


@pytest.mark.parametrize("family", FAMILIES)
def test_the_exported_graphs_agree_with_pytorch(train, planted, backbone, tmp_path, family):
    shutil.copytree(backbone, tmp_path / "backbone")
    config = AutoConfig.for_model(family, initializer_range=0.2, **SMALL, **FAMILIES[family])
    AutoModel.from_config(config).save_pretrained(tmp_path / "backbone")
    reader = train(planted(8, seed=0), backbone=str(tmp_path / "backbone"), epochs=1)
    network, vocabulary = start_from(reader.folder, reader.folder.config, dropout=0)
    pairs = pairs_of(map(parse_marked, ["[fox] [owl]", f"[fox] {'just very holds ' * 9} [owl] soon"]), vocabulary)
    exported, words, _ = reader.passes.sentences(pairs, 3)
    floats = Passes(engine_of(network), vocabulary)
    assert exported.features == pytest.approx(floats.sentences(pairs, 3)[0].features, abs=0.1)
    assert reader.passes.rationales(pairs, words).logits == pytest.approx(
        floats.rationales(pairs, words).logits, abs=0.1
    )


def test_training_in_bfloat16(train, planted, monkeypatch):
    monkeypatch.setattr(trainer, "has_bfloat16", lambda device: True)
    mentions = [mention for mention in planted(160, seed=0) if mention.label in ("owns", "Other")]
    assert train(mentions, epochs=8).evaluate(mentions).accuracy > 85


def test_chinese_and_russian_with_a_multilingual_backbone(tmp_path):
    frames = {
        "founded": ["[{}]创办了[{}]。", "[{}] основал [{}]."],
        "left": ["[{}]离开了[{}]。", "[{}] покинул [{}]."],
    }
    names = [["王明", "李华", "张伟", "刘洋", "陈静"], ["Иван", "Пётр", "Олег", "Борис", "Юрий"]]
    mentions = [
        replace(parse_marked(frame.format(person, firm)), label=label)
        for person_number in range(5)
        for label, both in frames.items()
        for frame, people in zip(both, names, strict=True)
        for person in [people[person_number]]
        for firm in ("Acme", "Volna")
    ]
    backbone = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    reader = Reader.train(mentions[:-8], tmp_path / "model", backbone=backbone, epochs=12)
    predictions = list(reader.predict_all(mentions[-8:]))
    assert [prediction.label for prediction in predictions] == [mention.label for mention in mentions[-8:]]
    assert all(prediction.rationale for prediction in predictions)


def test_a_backbone_that_cannot_be_loaded(planted, tmp_path):
    with pytest.raises(InputError, match="Cannot load the backbone"):
        Reader.train(planted(8, seed=0), tmp_path / "model", backbone=str(tmp_path))
