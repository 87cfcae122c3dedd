"""What the network reads in one pass: a text with its entities marked, and the pairs to label in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from relwhy.reader.arrays import Ints
from relwhy.reader.columns import is_flipped
from relwhy.reader.tokens import MAX_PIECES, MAX_TOKENS, Bounds, Range, Role, Vocabulary, as_array, word_ranges
from relwhy.records import Entity, Mention

MAX_REASONS = MAX_TOKENS // MAX_PIECES - 3  # The words of a rationale that always fit beside two entities.
REACH = 24  # A gap of up to twice so many words is read whole.
ENDS = 8  # Of a longer one, the words read at each end. More would only make the pair look remote.


@dataclass(eq=False, slots=True)
class Passage:
    text: str
    tokens: Ints  # [tokens, 4]
    words: dict[int, Range]  # Those that may be part of a rationale, by their first token.
    entities: dict[Range, Range]  # From characters to tokens, markers included.


@dataclass(eq=False, slots=True)
class Pair:
    passage: Passage
    first: Entity
    second: Entity

    @property
    def bounds(self) -> Bounds:
        tokens = self.passage.entities
        return (*tokens[self.first.start, self.first.end], *tokens[self.second.start, self.second.end])

    def ranges(self, words: Iterable[int]) -> list[Range]:
        return sorted(self.passage.words[word] for word in words)

    def alone(self, words: Iterable[Range], vocabulary: Vocabulary, *, masked: bool = False) -> tuple[Ints, Bounds]:
        """The two entities and the given words in text order, with no trace of the rest of the text."""
        text = self.passage.text
        parts = [(word[0], Role.REASON, vocabulary.lone_word(text, word, Role.REASON)) for word in words][:MAX_REASONS]
        for entity, role in ((self.first, Role.FIRST), (self.second, Role.SECOND)):
            parts.append((entity.start, role, vocabulary.lone_entity(text, entity, role, masked=masked)))
        tokens, places = list(vocabulary.start), {}
        for _, role, pieces in sorted(parts):
            places[role] = (len(tokens), len(tokens) + len(pieces))
            tokens += pieces
        return as_array(tokens + vocabulary.end), (*places[Role.FIRST], *places[Role.SECOND])


def in_text_order(mention: Mention) -> tuple[Entity, Entity]:
    return (mention.tail, mention.head) if is_flipped(mention) else (mention.head, mention.tail)


def pairs_of(mentions: Iterable[Mention], vocabulary: Vocabulary) -> list[Pair]:
    """One pair per mention. Neighbours with the same text and entities share a passage, and (a, b) is (b, a)."""
    pairs = []
    for (text, entities), group in groupby(mentions, key=lambda mention: (mention.text, mention.entities)):
        whole = mark(text, entities, vocabulary, MAX_TOKENS, MAX_TOKENS) if entities else None
        known = set(entities) if whole and len(whole.tokens) <= MAX_TOKENS else set()
        made: dict[tuple[Entity, Entity], Pair] = {}
        for mention in group:
            both = in_text_order(mention)
            if both not in made:
                made[both] = Pair(whole if whole and known.issuperset(both) else window(text, both, vocabulary), *both)
            pairs.append(made[both])
    return pairs


def window(text: str, entities: Sequence[Entity], vocabulary: Vocabulary) -> Passage:
    """The words around a pair; those farthest from both entities go first when there are too many."""
    margin, reach = vocabulary.config.margin, REACH
    while len((passage := mark(text, entities, vocabulary, margin, reach)).tokens) > MAX_TOKENS:
        reach //= 2
        margin = min(margin, reach)
    return passage


def mark(text: str, entities: Sequence[Entity], vocabulary: Vocabulary, margin: int, reach: int) -> Passage:
    kinds = {(entity.start, entity.end): vocabulary.type_of(entity) for entity in entities}
    cuts = [0, *sorted({offset for span in kinds for offset in span}), len(text)]
    tokens, words, places = list(vocabulary.start), {}, {}
    opened: dict[Range, int] = {}
    for number, (start, end) in enumerate(pairwise(cuts)):
        found = word_ranges(text, start, end)
        if number == 0:
            found = found[-margin:]
        elif number == len(cuts) - 2:
            found = found[:margin]
        elif len(found) > 2 * reach:
            found = found[: min(reach, ENDS)] + found[-min(reach, ENDS) :]
        role, kind = (Role.ENTITY, kinds[max(opened)]) if opened else (Role.PLAIN, 0)
        for word in found:
            if not opened and text[word[1] - 1].isalnum() | text[word[0]].isalnum():
                words[len(tokens)] = word
            tokens += vocabulary.word(text, word, role, kind)
        for span in [span for span in opened if span[1] == end]:
            tokens.append((vocabulary.closer, Role.MARKER, kinds[span], 0))
            places[span] = (opened.pop(span), len(tokens))
        for span in [span for span in kinds if span[0] == end and number < len(cuts) - 2]:
            opened[span] = len(tokens)
            tokens.append((vocabulary.opener, Role.MARKER, kinds[span], 0))
    return Passage(text, as_array(tokens + vocabulary.end), words, places)


def given_words(mention: Mention) -> list[Range]:
    """The whole words that a supplied rationale touches, wherever they stand, less the pair's own."""
    first, second = in_text_order(mention)
    text, spans = mention.text, mention.rationale or ()
    gaps = ((0, first.start), (first.end, second.start), (max(first.end, second.end), len(text)))
    words = (word for start, end in gaps if start < end for word in word_ranges(text, start, end))
    return [(start, end) for start, end in words if any(span.start < end and start < span.end for span in spans)]
