"""New sentences from old ones, with some words changed for their neighbours in the network's own vocabulary."""

import random
from collections import Counter
from collections.abc import Sequence
from functools import cache

import torch
from tokenizers import Tokenizer
from torch import Tensor

from relwhy.reader.learning.swapping import rewritten
from relwhy.records import Entity, Mention
from relwhy.text.words import WORD

CHANGED = 0.35  # Of a sentence's words.
NEIGHBOURS = 12
COMMONEST = 60  # So many words hold the grammar together, and stay.
ENDINGS = ("ing", "ed", "ly", "s", "")  # A neighbour ends alike, so that it can stand in the same place.


class Reworder:
    """The labels may no longer hold, so these sentences are for a teacher to label."""

    def __init__(self, mentions: Sequence[Mention], tokenizer: Tokenizer, table: Tensor) -> None:
        counts = Counter(word for mention in mentions for word in WORD.findall(mention.text))
        common = {word for word, _ in counts.most_common(COMMONEST)}
        ids = {word: number for word, number in whole_words(tokenizer).items() if word not in common}
        self.words = list(ids)
        self.numbers = {word: number for number, word in enumerate(self.words)}
        vectors = table[list(ids.values())].cpu()
        self.vectors = torch.nn.functional.normalize(vectors - vectors.mean(0))
        self.endings = torch.tensor([[*map(word.endswith, ENDINGS)].index(True) for word in self.words])
        self.neighbours = cache(self._neighbours)

    def __call__(self, mention: Mention, rng: random.Random) -> Mention:
        def changed(word: str) -> str:
            return rng.choice(self.neighbours(word)) if word in self.numbers and rng.random() < CHANGED else word

        first, second = sorted((mention.head, mention.tail), key=lambda entity: entity.start)
        if second.start < first.end:
            return mention
        cuts = (0, first.start, first.end, second.start, second.end, len(mention.text))
        before, between, after = (Entity(a, b, mention.text[a:b]) for a, b in zip(cuts[::2], cuts[1::2], strict=True))
        parts = (before, first, between, second, after)
        return rewritten([mention], {part: WORD.sub(lambda word: changed(word[0]), part.text) for part in parts})[0]

    def _neighbours(self, word: str) -> list[str]:
        number = self.numbers[word]
        likeness = self.vectors @ self.vectors[number] - 2 * (self.endings != self.endings[number])
        return [self.words[other] for other in likeness.argsort(descending=True)[: NEIGHBOURS + 1].tolist()]


def whole_words(tokenizer: Tokenizer) -> dict[str, int]:
    """The vocabulary's lower-case words of one token, with their ids."""
    texts = (tokenizer.decode([number]).strip() for number in range(tokenizer.get_vocab_size()))
    words = (text for text in texts if text.isalpha() and text.islower() and len(text) > 2)
    pieces = {word: tokenizer.encode(f" {word}", add_special_tokens=False).ids for word in words}
    return {word: ids[0] for word, ids in pieces.items() if len(ids) == 1}
