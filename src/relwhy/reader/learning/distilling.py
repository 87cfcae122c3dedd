"""More to learn from: new sentences with other entities and words, and a larger model's probabilities as labels."""

import logging
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from torch import Tensor

from relwhy.errors import InputError
from relwhy.reader.columns import Columns, is_flipped
from relwhy.reader.learning.examples import Example, Group
from relwhy.reader.learning.rewording import Reworder
from relwhy.reader.learning.swapping import Swapper
from relwhy.reader.passages import pairs_of
from relwhy.reader.reader import Reader, chunks
from relwhy.reader.tokens import Vocabulary
from relwhy.records import Mention

COPIES = 4
SWAPPED = 0.5  # Of the new sentences.
STRAY = 0.3  # Of donors, from any relation. They show where a relation ends.


def variations(mentions: Sequence[Mention], vocabulary: Vocabulary, table: Tensor, seed: int) -> Iterator[Mention]:
    rng, swap, reword = random.Random(seed), Swapper(mentions), Reworder(mentions, vocabulary.tokenizer, table)
    for _ in range(COPIES):
        yield from (reword(mention, rng) for mention in swap(rng, SWAPPED, STRAY))


def imitations(
    teacher: str | Path, made: Iterator[Mention], vocabulary: Vocabulary, threads: int | None
) -> list[Group]:
    reader, columns = Reader.load(teacher, threads), Columns(vocabulary.config)
    if reader.labels != columns.labels or vocabulary.config.several:
        raise InputError(f"The teacher {teacher} must have the same labels as the data, and one for each pair.")
    logging.getLogger("relwhy").info("The teacher is labelling %d new sentences for each of yours.", COPIES)
    groups = []
    for chunk in chunks(made):
        (logits, _), *_ = reader.passes.sentences(pairs_of(chunk, reader.passes.vocabulary), 0)
        flips = [is_flipped(mention) for mention in chunk]
        chances = columns.probabilities(reader.folder.config.both(logits, logits), flips)
        for pair, flipped, row in zip(pairs_of(chunk, vocabulary), flips, chances, strict=True):
            target = np.zeros(columns.width, np.float32)
            target[columns.of_labels[int(flipped)]] = row
            groups.append([Example(pair, target, columns.known(flipped))])
    return groups
