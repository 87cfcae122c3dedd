"""More to learn from: new sentences made by swapping entities, with a larger model's probabilities as their labels."""

import logging
import random
from pathlib import Path

import numpy as np

from relwhy.errors import InputError
from relwhy.reader.columns import Columns, is_flipped
from relwhy.reader.learning.examples import Example, Group
from relwhy.reader.learning.swapping import Swapper
from relwhy.reader.passages import pairs_of
from relwhy.reader.reader import Reader, chunks
from relwhy.reader.tokens import Vocabulary

COPIES = 2
STRAY = 0.3  # Of donors, from any relation. They show where a relation ends.


def imitations(
    teacher: str | Path, swapper: Swapper, vocabulary: Vocabulary, seed: int, threads: int | None
) -> list[Group]:
    reader, columns = Reader.load(teacher, threads), Columns(vocabulary.config)
    if reader.labels != columns.labels or vocabulary.config.several:
        raise InputError(f"The teacher {teacher} must have the same labels as the data, and one for each pair.")
    rng = random.Random(seed)
    made = [mention for _ in range(COPIES) for mention in swapper(rng, stray=STRAY)]
    logging.getLogger("relwhy").info("The teacher is labelling %d new sentences.", len(made))
    groups = []
    for chunk in chunks(iter(made)):
        (logits, _), *_ = reader.passes.sentences(pairs_of(chunk, reader.passes.vocabulary), 0)
        flips = [is_flipped(mention) for mention in chunk]
        chances = columns.probabilities(reader.folder.config.both(logits, logits), flips)
        for pair, flipped, row in zip(pairs_of(chunk, vocabulary), flips, chances, strict=True):
            target = np.zeros(columns.width, np.float32)
            target[columns.of_labels[int(flipped)]] = row
            groups.append([Example(pair, target, columns.known(flipped))])
    return groups
