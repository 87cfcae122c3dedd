"""New sentences from old ones, with their entities swapped for others."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from relwhy.records import Entity, Mention

KEPT = 0.3  # The share of a rewritten sentence's entities that stay.

Part = tuple[str | None, frozenset[tuple[str, int]]]  # An entity's type, and the labels whose head or tail it is.
Sentence = list[Mention]  # The pairs that are read together.


class Swapper:
    def __init__(self, mentions: Sequence[Mention]) -> None:
        sentences: dict[object, Sentence] = defaultdict(list)
        for number, mention in enumerate(mentions):
            sentences[(mention.text, mention.entities) if mention.entities else number].append(mention)
        self.casts = [(sentence, parts_of(sentence)) for sentence in sentences.values()]
        self.donors: dict[Part | str | None, list[str]] = defaultdict(list)
        for _, cast in self.casts:
            for entity, part in cast.items():
                self.donors[part].append(entity.text)
                self.donors[entity.type].append(entity.text)

    def __call__(self, rng: random.Random, share: float = 1, stray: float = 0) -> list[Mention]:
        """The data, with a share of its sentences rewritten.

        A donor plays the same part in its own sentence, so the labels still hold, unless it is one of the `stray`
        share that only have the same type.
        """

        def draw(entity: Entity, part: Part) -> str:
            donors = self.donors[entity.type if rng.random() < stray else part]
            return entity.text if rng.random() < KEPT else rng.choice(donors)

        made = []
        for sentence, cast in self.casts:
            plain = all(a.end <= b.start for a, b in pairwise(cast)) and not any(m.rationale for m in sentence)
            if plain and rng.random() < share:
                made += rewritten(sentence, {entity: draw(entity, part) for entity, part in cast.items()})
            else:
                made += sentence
        return made


def parts_of(sentence: Sentence) -> dict[Entity, Part]:
    """The sentence's entities in text order."""
    roles: dict[Entity, set[tuple[str, int]]] = {entity: set() for entity in sentence[0].entities}
    for mention in sentence:
        for side, entity in enumerate((mention.head, mention.tail)):
            roles.setdefault(entity, set()).update((label, side) for label in mention.labels)
    return {entity: (entity.type, frozenset(roles[entity])) for entity in sorted(roles, key=lambda e: e.start)}


def rewritten(sentence: Sentence, names: dict[Entity, str]) -> Sentence:
    old, text, done, new = sentence[0].text, "", 0, {}
    for entity, name in names.items():
        text += old[done : entity.start]
        new[entity] = Entity(len(text), len(text) + len(name), name, entity.type)
        text, done = text + name, entity.end
    text, entities = text + old[done:], tuple(new[entity] for entity in sentence[0].entities)
    return [Mention(text, new[m.head], new[m.tail], label=m.label, entities=entities) for m in sentence]
