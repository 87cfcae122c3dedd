"""A tiny untrained backbone, and data whose labels are decided by planted cue words."""

import random
from dataclasses import replace

import pytest

from relwhy import Reader
from relwhy.formats import parse_marked
from relwhy.reader.presets import PRESETS

CUES = {"causes": ["sparks", "breeds"], "owns": ["holds", "keeps"], "visits": ["tours", "greets"]}
NOUNS = ["fox", "owl", "elk", "bee", "ant", "cod", "yak", "emu"]
FILLERS = ["often", "then", "still", "maybe", "just", "also", "very", "here", "once", "soon"]


def plant(count, seed):
    """One cue among fillers between the entities; in a quarter of the sentences, fillers alone."""
    rng, mentions = random.Random(seed), []
    for number in range(count):
        label = [*CUES, "Other"][number % 4]
        between = [*rng.sample(FILLERS, 3), *rng.sample(CUES.get(label, ()), label in CUES)]
        rng.shuffle(between)
        first, second = rng.sample(NOUNS, 2)
        sentence = f"{rng.choice(FILLERS)} [{first}] {' '.join(between)} [{second}] {rng.choice(FILLERS)}."
        mentions.append(replace(parse_marked(sentence), label=label))
    return mentions


@pytest.fixture(scope="session")
def planted():
    return plant


@pytest.fixture(scope="session")
def cues():
    return CUES


@pytest.fixture(scope="session")
def backbone(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("backbone")
    cue_words = [word for words in CUES.values() for word in words]
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "@", "#", ".", *NOUNS, *FILLERS, *cue_words]
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(words), initializer_range=0.1, **sizes)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def train(backbone, tmp_path_factory):
    """Train on the tiny backbone, at a rate that suits weights that were never pretrained."""

    def run(mentions, out=None, **options):
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(PRESETS, "fast", replace(PRESETS["fast"], rate=2e-3, head_rate=2e-3, rationale_layers=1))
            out = out or tmp_path_factory.mktemp("model") / "model"
            return Reader.train(mentions, out, **{"backbone": backbone, "threads": 1} | options)

    return run


@pytest.fixture(scope="session")
def trained(train):
    return train(plant(400, seed=0), epochs=16)


@pytest.fixture(scope="session")
def nominals():
    return Reader.load()
