"""A sentence as words and their kinds, with each entity as one word."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from relwhy.records import Entity
from relwhy.text.kinds import IDEOGRAPH, in_context, kind_of, with_clauses
from relwhy.text.lexicon import SPELLINGS, TIME_TYPES
from relwhy.text.markdown import prose
from relwhy.text.stems import RECENT_WORDS, fold

Unit = tuple[int, int, str]  # an entity's start, end and kind

_LETTERS = rf"(?:[^\W{IDEOGRAPH}]++|[\u0300-\u036f])+"
_WORD = re.compile(
    rf"""
      (?:co|vice)[ ]?-[ ]? | co(?=found)
    | [a-z]{{2,6}}(?=n['’]t\b) | n['’]t\b | ['’]s\b
    | as[ ]well[ ]as\b | such[ ]as\b | one[ ]of(?=[ ](?:the|its|his|her|their)\b)
    | went[ ]on(?=[ ]to\b) | rather[ ]than\b | instead[ ]of\b
    | {_LETTERS} (?: (?: [.-] | (?<=\d),(?=\d{{3}}) | (?<=[a-z])[ ]-[ ](?=[a-z]) ) {_LETTERS} )*
    | \.\.\. | -- | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BEFORE_INFINITIVE = re.compile(
    r"(?:\b(?:to|will|would|could|may|might|help|helped|did|does)(?:n['’]t|\s+(?:not|never|\w+ly))?|^Did\s.*)\s+(?:co-?)?\Z"
)


class Token(NamedTuple):
    """`word` is folded unless it is an acronym, and empty for an entity."""

    start: int
    end: int
    word: str


def units_of(entities: Iterable[Entity]) -> tuple[Unit, ...]:
    """Of entities that overlap, the first and longest."""
    units: list[Unit] = []
    for entity in sorted(entities, key=lambda entity: (entity.start, -entity.end)):
        if not units or entity.start >= units[-1][1]:
            timed = entity.type in TIME_TYPES or entity.text.isdigit()
            units.append((entity.start, entity.end, "T" if timed else "E"))
    return tuple(units)


@lru_cache(maxsize=256)
def tokenise(text: str, entities: tuple[Unit, ...]) -> tuple[tuple[Token, ...], str]:
    """The tokens and their kinds. Articles and quotation marks are left out."""
    found = list(_split(prose(text), entities))
    kinds = in_context([token.word for token, _ in found], [kind for _, kind in found])
    tokens = tuple(token for (token, _), kind in zip(found, kinds, strict=True) if kind != "d")
    return tokens, with_clauses([token.word for token in tokens], "".join(kinds).replace("d", ""))


def _split(text: str, entities: tuple[Unit, ...]) -> Iterator[tuple[Token, str]]:
    position = 0
    for start, end, entity_kind in (*entities, (len(text), len(text), "")):
        for match in _WORD.finditer(text, position, start):
            at, after = match.span()
            word, kind = _read(match[0], at == 0)
            if word == "'" and at == position and text[at - 1 : at] == "s":
                word, kind = "'s", "s"
            elif word == "." and text[after : after + 3].strip():
                continue  # an abbreviation's
            elif word == "found" and _BEFORE_INFINITIVE.search(text, max(at - 40, 0), at):
                word = "founded"  # so that it is not taken for the past of "find"
            if kind:
                yield Token(at, after, word), kind
        if entity_kind:
            yield Token(start, end, ""), entity_kind
        position = end


@lru_cache(maxsize=RECENT_WORDS)
def _read(written: str, opens_sentence: bool) -> tuple[str, str]:
    word = fold("".join(written.split()))
    word = SPELLINGS.get(word, word)
    kind = kind_of(word, written[0].isupper() and not opens_sentence)
    is_acronym = kind == "N" and written.isupper() and written.isalpha() and len(written) > 1
    return written if is_acronym else word, kind
