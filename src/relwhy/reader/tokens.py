"""From words to the rows that a network reads."""

import unicodedata
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np
from tokenizers import Tokenizer

from relwhy.reader.arrays import Ints
from relwhy.reader.config import Config
from relwhy.records import Entity
from relwhy.text.words import WORD

MAX_TOKENS = 384
MAX_PIECES = 8  # Of one word, and of an entity beside a rationale.
SHAPES = 3

Range = tuple[int, int]
Token = tuple[int, int, int, int]  # Vocabulary id, role, entity type, letter case.
Bounds = tuple[int, int, int, int]  # Token ranges of a pair's first and second entity.


class Role(IntEnum):
    PLAIN = 0
    MARKER = 1
    ENTITY = 2
    FIRST = 3
    SECOND = 4
    REASON = 5


def word_ranges(text: str, start: int, end: int) -> list[Range]:
    return [word.span() for word in WORD.finditer(text, start, end)]


def as_array(tokens: Sequence[Token]) -> Ints:
    return np.array(tokens, dtype=np.int64)


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer, config: Config) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer
        self.config = config
        self.types = {name: number for number, name in enumerate(config.types, 1)}
        self._pieces = lru_cache(maxsize=100_000)(self._split)
        special: list[Token] = [(number, 0, 0, 0) for number in tokenizer.encode("").ids]
        self.start, self.end = special[:1], special[1:]
        self.opener, self.closer = (self._split(sign, True, 0, 0)[-1][0] for sign in "@#")

    def type_of(self, entity: Entity) -> int:
        return self.types.get(entity.type or "", 0)

    def word(self, text: str, word: Range, role: int = Role.PLAIN, kind: int = 0) -> tuple[Token, ...]:
        start, end = word
        return self._pieces(text[start:end], start == 0 or text[start - 1].isspace(), role, kind)

    def lone_word(self, text: str, word: Range, role: int, kind: int = 0) -> tuple[Token, ...]:
        """A word with no sign of what stood before it."""
        return self._pieces(text[word[0] : word[1]], True, role, kind)

    def lone_entity(self, text: str, entity: Entity, role: int, *, masked: bool) -> tuple[Token, ...]:
        kind = self.type_of(entity)
        words = [] if masked else word_ranges(text, entity.start, entity.end)
        pieces = tuple(piece for word in words for piece in self.lone_word(text, word, role, kind))
        if len(pieces) > MAX_PIECES:
            return pieces[: MAX_PIECES // 2] + pieces[-MAX_PIECES // 2 :]
        return pieces or ((self.config.mask_id, role, kind, 0),)

    def _split(self, word: str, spaced: bool, role: int, kind: int) -> tuple[Token, ...]:
        normal = " " * spaced + unicodedata.normalize("NFC", word)
        ids = self.tokenizer.encode(normal, add_special_tokens=False).ids[:MAX_PIECES] or [self.config.mask_id]
        shape = word[0].isupper() + (len(word) > 1 and word.isupper() and word[0].isupper())
        return tuple((number, int(role), kind, shape) for number in ids)
