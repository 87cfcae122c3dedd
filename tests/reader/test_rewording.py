import random

import torch
from tokenizers import Tokenizer, models, pre_tokenizers

from relwhy.formats import parse_marked
from relwhy.reader.learning import rewording

MEANINGS = {"farmer": 0, "gardener": 0, "built": 1, "made": 1, "making": 1, "barn": 2, "shed": 2, "the": 1}


def test_words_change_for_near_ones_that_end_alike_and_entities_keep_their_place(monkeypatch):
    monkeypatch.setattr(rewording, "COMMONEST", 1)
    monkeypatch.setattr(rewording, "NEIGHBOURS", 1)
    tokenizer = Tokenizer(models.WordLevel({word: number for number, word in enumerate(MEANINGS)}, "the"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    mention, rng = parse_marked("So the [farmer] built the [Barn] 😀"), random.Random(0)
    reword = rewording.Reworder([mention], tokenizer, torch.eye(3)[list(MEANINGS.values())])
    made = [reword(mention, rng) for _ in range(200)]
    assert {new.text for new in made} == {
        f"So the {who} {verb} the Barn 😀" for who in ("farmer", "gardener") for verb in ("built", "made")
    }
    assert all(new.text[end.start : end.end] == end.text for new in made for end in (new.head, new.tail))
    assert {new.head.text for new in made} == {"farmer", "gardener"}
