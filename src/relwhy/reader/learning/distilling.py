"""More to learn from: new sentences made by swapping entities, with a larger model's probabilities as their labels."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from relwhy.errors import InputError
from relwhy.reader.columns import Columns, is_flipped
from relwhy.reader.learning.examples import Example, Group
from relwhy.reader.passages import in_text_order, pairs_of
from relwhy.reader.reader import Reader
from relwhy.reader.tokens import Vocabulary
from relwhy.records import Entity, Mention

COPIES = 2
SAME_LABEL = 0.7  # Of donors; the others show where a relation ends.


def imitations(
    teacher: str | Path, mentions: Sequence[Mention], vocabulary: Vocabulary, seed: int, threads: int | None
) -> list[Group]:
    reader, columns = Reader.load(teacher, threads), Columns(vocabulary.config)
    if reader.labels != columns.labels or vocabulary.config.several:
        raise InputError(f"The teacher {teacher} must have the same labels as the data, and one for each pair.")
    made = variants(mentions, random.Random(seed))
    logging.getLogger("relwhy").info("The teacher is labelling %d new sentences.", len(made))
    groups = []
    for mention, pair, said in zip(
        made, pairs_of(made, vocabulary), reader.predict_all(made, scores=True), strict=True
    ):
        flipped, target = is_flipped(mention), np.zeros(columns.width, np.float32)
        target[columns.of_labels[int(flipped)]] = list((said.scores or {}).values())
        groups.append([Example(pair, target, columns.known(flipped))])
    return groups


def variants(mentions: Sequence[Mention], rng: random.Random) -> list[Mention]:
    alike = defaultdict(list)
    for mention in mentions:
        alike[mention.labels].append(mention)
    apart = [mention for mention in mentions if in_text_order(mention)[0].end <= in_text_order(mention)[1].start]
    made = []
    for mention in apart * COPIES:
        donor = rng.choice(alike[mention.labels] if rng.random() < SAME_LABEL else mentions)
        choices = [(donor.head, donor.tail), (donor.head, mention.tail), (mention.head, donor.tail)]
        made.append(with_entities(mention, *rng.choices(choices, [2, 1, 1])[0]))
    return made


def with_entities(mention: Mention, head: Entity, tail: Entity) -> Mention:
    text, done, placed = "", 0, []
    new = (tail, head) if is_flipped(mention) else (head, tail)
    for old, entity in zip(in_text_order(mention), new, strict=True):
        text += mention.text[done : old.start]
        placed.append(Entity(len(text), len(text) + len(entity.text), entity.text, entity.type))
        text, done = text + entity.text, old.end
    head, tail = reversed(placed) if is_flipped(mention) else placed
    return Mention(text + mention.text[done:], head, tail)
