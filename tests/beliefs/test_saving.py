import subprocess
import sys

import numpy as np
import pytest

from relwhy.beliefs import Beliefs, Table, encoder
from relwhy.errors import InputError
from relwhy.logic import parse_rules
from relwhy.records import Triple

RULES = 'relation birthplace(PER, LOC)\nbirthplace(X, Y) & in(Y, Z) => from(X, Z)\nin("Leeds", "England")'


@pytest.fixture
def taught(world):
    seen = world.about("X hails from Y", world.pairs(6)) + world.about("X visited Y", world.pairs(6))
    start = world.fit(seen, RULES)
    return seen, start.updated([world.judge(start, '"X hails from Y" => birthplace(X, Y)', 1)])


def test_a_saved_fit_reads_back_without_the_encoder(taught, tmp_path, monkeypatch):
    seen, beliefs = taught
    beliefs.save(tmp_path)
    monkeypatch.setattr(encoder, "_model", None)
    loaded = Beliefs.load(tmp_path, Table(seen), parse_rules(RULES))
    assert np.array_equal(loaded.scores, beliefs.scores)
    assert loaded.belief("from", "Ada Moss", "England") > 0.8
    assert loaded.rules == beliefs.rules


@pytest.mark.parametrize("model", ["default", "factorisation"])
def test_a_fit_without_text_reads_back(world, tmp_path, model):
    known = [Triple("birthplace", "Ada", "Leeds")]
    beliefs = world.fit([], RULES, known, model=model)
    beliefs.save(tmp_path)
    assert np.array_equal(Beliefs.load(tmp_path, Table([], known), parse_rules(RULES)).scores, beliefs.scores)


def test_new_sentences_get_facts_from_the_same_weights_and_only_they_are_read(world, taught, tmp_path, monkeypatch):
    seen, beliefs = taught
    beliefs.save(tmp_path)
    read, original = [], encoder._read
    monkeypatch.setattr(encoder, "_read", lambda text, spans: read.append(text) or original(text, spans))
    table = Table([*seen, world.say("X hails from Y", "Zed Quill", "Leeds")])
    loaded = Beliefs.load(tmp_path, table, parse_rules(RULES), world.cache)
    assert loaded.belief("from", "Zed Quill", "England") > 0.8
    assert loaded.belief("birthplace", "Gwen Ward", "Ghent") == pytest.approx(
        beliefs.belief("birthplace", "Gwen Ward", "Ghent"), rel=1e-3
    )
    assert sorted(read) == ["Zed Quill", "Zed Quill hails from Leeds ."]


def test_a_truncated_fit_says_what_to_do(taught, tmp_path):
    seen, beliefs = taught
    beliefs.save(tmp_path)
    (tmp_path / "fit.safetensors").write_bytes((tmp_path / "fit.safetensors").read_bytes()[:500])
    with pytest.raises(InputError, match="relwhy learn"):
        Beliefs.load(tmp_path, Table(seen), parse_rules(RULES))


def test_a_stretch_beyond_the_encoders_window_is_read():
    text = "It rained. " * 300 + "Oslo or bananas"
    city, fruit, country = encoder.unit(
        encoder.encode([(text, 3300, 3304), (text, 3308, 3315), encoder.whole("Norway")])
    )
    assert city @ country > fruit @ country + 0.1


def test_beliefs_need_no_torch():
    check = "import sys, relwhy.feedback.choosing; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
