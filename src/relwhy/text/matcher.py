"""Finding the mentions that a rule's phrase speaks of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from relwhy.records import Mention, Span, Stance
from relwhy.text.kinds import IDEOGRAPH
from relwhy.text.lexicon import KINDS
from relwhy.text.links import Link, link_of
from relwhy.text.patterns import patterns_in, phrase_of
from relwhy.text.phrases import Phrase, phrase_key, swap
from relwhy.text.stance import stance_in
from relwhy.text.stems import RECENT_WORDS, fold, stem

_PIECE = re.compile(rf"co(?=found)|[{IDEOGRAPH}]|[^\W_{IDEOGRAPH}]+")
_FILED_UNDER = {"found": "find"}  # Only its place in the sentence tells which verb "found" is.


class Match(NamedTuple):
    """The phrase's X is the head of the mention at `position` or, if `reversed`, its tail."""

    position: int
    reversed: bool
    stance: Stance
    rationale: tuple[Span, ...]


class Matcher:
    """Looks in each mention's sentence and among its patterns, which are worked out unless they are given."""

    def __init__(self, mentions: Sequence[Mention], patterns: Sequence[Sequence[str]] = ()) -> None:
        self._mentions, self._patterns = mentions, patterns
        self._found: dict[str, list[Match]] = {}

    def find(self, phrase: str) -> list[Match]:
        key = phrase_key(phrase)
        if key not in self._found:
            self._found[key] = list(self._search(phrase))
        return self._found[key]

    def _search(self, phrase: str) -> Iterator[Match]:
        parsed = Phrase.parse(phrase)
        directions = {phrase_key(phrase): False, phrase_key(swap(phrase)): True}
        listed = self._by_pattern.get(_telling(_words_of(phrase)), ())
        for position in sorted({*self._candidates(parsed), *listed}):
            mention = self._mentions[position]
            if (link := link_of(mention)) is None:
                continue
            if (used := parsed.find(link)) is not None:
                yield _match(position, link.backward != parsed.backward, mention, link, used)
                continue
            patterns = self._patterns[position] if self._patterns else [phrase_of(link, p) for p in patterns_in(link)]
            for key in directions.keys() & map(phrase_key, patterns):
                used = tuple(at for at, token in enumerate(link.tokens) if stem(token.word) in parsed.stems)
                yield _match(position, directions[key], mention, link, used)

    def _candidates(self, phrase: Phrase) -> Iterator[int]:
        """The mentions whose sentences hold the phrase's words and, unless patterns may reorder them, in place."""
        holders = sorted((self._by_word.get(word, []) for word in _telling(phrase.stems)), key=len)
        first, second = sorted(map(phrase.stems.index, "XY"))
        parts = [_telling(part) for part in (phrase.stems[:first], phrase.stems[first:second], phrase.stems[second:])]
        for sentence in set(holders[0]).intersection(*holders[1:2]) if holders else self._by_sentence:
            for position in self._by_sentence[sentence]:
                if not self._patterns or _in_place(parts, self._mentions[position]):
                    yield position

    @cached_property
    def _by_sentence(self) -> dict[str, list[int]]:
        positions = defaultdict(list)
        for position, mention in enumerate(self._mentions):
            positions[mention.text].append(position)
        return positions

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        sentences = defaultdict(list)
        for sentence in self._by_sentence:
            for word in _words_of(sentence):
                sentences[word].append(sentence)
        return sentences

    @cached_property
    def _by_pattern(self) -> dict[frozenset[str], list[int]]:
        """By the pattern's telling words, which are quicker to find than its key."""
        positions = defaultdict(list)
        words = cache(lambda pattern: _telling(_words_of(pattern)))
        for position, patterns in enumerate(self._patterns):
            for pattern in patterns:
                positions[words(pattern)].append(position)
        return positions


def _in_place(parts: list[frozenset[str]], mention: Mention) -> bool:
    """Whether the words that belong before, between and after the pair are there."""
    text, head, tail = mention.text, mention.head, mention.tail
    first, second = (head, tail) if head.start < tail.start else (tail, head)
    stretches = text[: first.start], text[first.end : second.start], text[second.end :]
    return all(part.issubset(_words_of(stretch)) for part, stretch in zip(parts, stretches, strict=True) if part)


def _telling(stems: Iterable[str]) -> frozenset[str]:
    """Those that a sentence must spell out, since no other words can stand for them."""
    plain = (word for word in stems if word not in ("X", "Y", "like") and _PIECE.fullmatch(word))
    return frozenset(_FILED_UNDER.get(word, word) for word in plain if KINDS.get(word, "w") in "wupot")


def _words_of(text: str) -> Iterator[str]:
    return chain.from_iterable(map(_pieces, text.split()))


@lru_cache(maxsize=RECENT_WORDS)
def _pieces(written: str) -> tuple[str, ...]:
    return tuple(_FILED_UNDER.get(word, word) for word in map(stem, _PIECE.findall(fold(written))))


def _match(position: int, reversed_: bool, mention: Mention, link: Link, used: tuple[int, ...]) -> Match:
    words = (link.tokens[at] for at in used if link.tokens[at].word)
    rationale = tuple(Span(start, end, mention.text[start:end]) for start, end, _ in words)
    return Match(position, reversed_, stance_in(link, used), rationale)
