"""Finding entities. Tag 0 is outside; type n begins with tag 2n + 1 and goes on with tag 2n + 2."""

from collections.abc import Iterator, Sequence

import numpy as np

from relwhy.reader.arrays import Floats, Ints
from relwhy.reader.engine import Engine
from relwhy.reader.tokens import Range, Vocabulary, as_array, word_ranges
from relwhy.records import Entity

PIECE_TOKENS = 160
SLACK = 24  # A piece this close to its limit ends at a comma, so as not to cut a name.
NO_PAIRS = [(0, 0, 0, 0)]


def pieces(text: str, vocabulary: Vocabulary) -> Iterator[tuple[Ints, dict[int, Range]]]:
    """A text in pieces that the network can read, each with its words by their first token."""
    tokens = list(vocabulary.start)
    words: dict[int, Range] = {}
    for word in word_ranges(text, 0, len(text)):
        words[len(tokens)] = word
        tokens += vocabulary.word(text, word)
        if len(tokens) >= PIECE_TOKENS - SLACK * (text[word[0]] in ",;"):
            yield as_array(tokens + vocabulary.end), words
            tokens, words = list(vocabulary.start), {}
    if words:
        yield as_array(tokens + vocabulary.end), words


def tags_of(words: Sequence[Range], entities: Sequence[Entity], vocabulary: Vocabulary) -> list[int]:
    """Of nested entities, the longer one is tagged."""
    tags = [0] * len(words)
    for entity in sorted(entities, key=lambda entity: entity.end - entity.start):
        inside = [number for number, (start, end) in enumerate(words) if start < entity.end and entity.start < end]
        for number in inside:
            tags[number] = 2 * max(vocabulary.type_of(entity) - 1, 0) + (1 if number == inside[0] else 2)
    return tags


def best_tags(logits: Floats) -> list[int]:
    """The likeliest tags in which every entity has one beginning and one type (Viterbi)."""
    tags = np.arange(logits.shape[1])
    goes_on = (tags > 0) & (tags % 2 == 0)
    moves = np.where(goes_on & (tags[:, None] != tags) & (tags[:, None] != tags - 1), -np.inf, 0)
    total, trail = np.where(goes_on, -np.inf, logits[0]), []
    for row in logits[1:]:
        options = total[:, None] + moves
        trail.append(options.argmax(0))
        total = options.max(0) + row
    path = [int(total.argmax())]
    for back in reversed(trail):
        path.append(int(back[path[-1]]))
    return path[::-1]


def find_entities(engine: Engine, vocabulary: Vocabulary, texts: Sequence[str]) -> list[tuple[Entity, ...]]:
    parts = [(number, *piece) for number, text in enumerate(texts) for piece in pieces(text, vocabulary)]
    outputs = engine("tagger", [(tokens, NO_PAIRS) for _, tokens, _ in parts])
    types = vocabulary.config.types or (None,)
    found: list[list[Entity]] = [[] for _ in texts]
    for (number, _, words), (logits,) in zip(parts, outputs, strict=True):
        for (start, end), tag in zip(words.values(), best_tags(logits[list(words)]), strict=True):
            if tag:
                first = start if tag % 2 else found[number].pop().start
                found[number].append(Entity(first, end, texts[number][first:end], types[(tag - 1) // 2]))
    return [tuple(entities) for entities in found]
