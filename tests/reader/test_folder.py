import errno
import json
import os
import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from relwhy import InputError, Reader
from relwhy.reader.folder import BUNDLED

SENTENCE = "then [fox] just holds very [owl] soon."


@pytest.fixture
def model(trained, tmp_path):
    return shutil.copytree(trained.folder.path, tmp_path / "model")


@pytest.mark.parametrize("name", ["nominals", "wiki"])
def test_a_bundled_model_is_small_and_credits_its_data(name):
    files = list((BUNDLED / name).iterdir())
    assert sum(file.stat().st_size for file in files) <= 30e6
    assert {file.suffix for file in files} == {".json", ".md", ".onnx", ".safetensors"}
    assert "et al." in (BUNDLED / name / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["config.json", "weights.safetensors", "tokenizer.json", "sentence.onnx"])
def test_a_truncated_file_is_named(model, name):
    (file,) = model.glob(f"*{name}")
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with pytest.raises(InputError, match=f"{name} is missing, cut short"):
        Reader.load(model).predict(SENTENCE)


def test_a_newer_format_asks_for_an_upgrade(model):
    (model / "config.json").write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match=r"format 99.*Upgrade"):
        Reader.load(model)


def test_an_unknown_name_lists_the_bundled_ones():
    with pytest.raises(InputError, match="nominals"):
        Reader.load("nominal")


def test_a_hub_id_is_downloaded(model, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda name, file: str(model / file))
    monkeypatch.setattr("huggingface_hub.snapshot_download", {"someone/reader": str(model)}.__getitem__)
    assert Reader.load("someone/reader").predict(SENTENCE).label == "owns"


def test_nothing_is_overwritten_unasked(model, planted, tmp_path):
    with pytest.raises(InputError, match="--overwrite"):
        Reader.train(planted(8, seed=0), model)
    with pytest.raises(InputError, match="not a relwhy model"):
        Reader.train(planted(8, seed=0), tmp_path, overwrite=True)


@pytest.mark.parametrize("failure", ["kill", "full disk"])
def test_a_failure_at_any_write_leaves_a_whole_model(trained, model, planted, failure):
    correction = replace(planted(1, seed=5)[0], label="visits")

    def overwrite_and_fail_at(point):
        calls = count()

        def failing(real):
            def call(*args, **kwargs):
                if next(calls) == point:
                    if failure == "kill":
                        os._exit(9)
                    raise OSError(errno.ENOSPC, "No space left on device")
                return real(*args, **kwargs)

            return call

        for name in ("write_bytes", "replace", "unlink"):
            setattr(Path, name, failing(getattr(Path, name)))
        Reader.train([correction], model, base=trained.folder.path, overwrite=True, threads=1)

    seen = []
    for point in count():
        if not (child := os.fork()):
            try:
                overwrite_and_fail_at(point)
                os._exit(0)
            finally:
                os._exit(1)
        finished = os.waitpid(child, 0)[1] == 0
        seen.append(Reader.load(model).predict(correction).label)
        if finished:
            break
        assert point < 60
    assert len(seen) > 15
    assert seen == sorted(seen)
    assert set(seen) == {"causes", "visits"}


def test_a_model_of_format_1_still_predicts_and_trains(planted, tmp_path):
    fixture = Path(__file__).parent / "model-format-1"
    prediction = Reader.load(fixture).predict(SENTENCE)
    assert (prediction.label, [word.text for word in prediction.rationale]) == ("owns", ["just", "holds", "very"])
    assert Reader.load(fixture).predict("[fox] once greets [owl]").label == "meets"
    further = Reader.train(planted(40, seed=0), tmp_path / "model", base=fixture, epochs=1)
    assert further.evaluate([m for m in planted(100, seed=1) if "greets" not in m.text]).accuracy > 90
