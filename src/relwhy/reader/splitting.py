"""Holding out a dev split."""

import random
from collections import defaultdict
from collections.abc import Sequence

from relwhy.records import Mention

DEV_SHARE = 0.1
MAX_DEV_TEXTS = 1000


def hold_out(mentions: Sequence[Mention], seed: int) -> tuple[list[Mention], list[Mention]]:
    """A tenth of the texts for dev, spread over the labels. A label with few texts keeps them all for training."""
    by_text = defaultdict(list)
    for mention in mentions:
        by_text[mention.text].append(mention)
    texts = list(by_text)
    random.Random(seed).shuffle(texts)
    stride = max(round(1 / DEV_SHARE), len(texts) // MAX_DEV_TEXTS)
    seen: dict[tuple[str, ...], int] = defaultdict(int)
    train: list[Mention] = []
    dev: list[Mention] = []
    for text in texts:
        labels = max(mention.labels for mention in by_text[text])
        seen[labels] += 1
        (dev if seen[labels] % stride == stride // 2 else train).extend(by_text[text])
    return train, dev
