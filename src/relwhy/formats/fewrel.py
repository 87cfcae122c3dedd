"""FewRel's JSON: under each relation, sentences whose `h` and `t` are a name, an id and lists of token positions."""

import re
from collections.abc import Iterator

import msgspec

from relwhy.errors import InputError
from relwhy.formats.json_values import Scanner, shaped
from relwhy.formats.offsets import token_offsets
from relwhy.formats.source import Source
from relwhy.records import Entity, Mention

_Argument = tuple[str, str, list[list[int]]]
_START = re.compile(r'\{\s*"[^"]*"\s*:\s*\[\s*\{\s*"(tokens|h|t)"\s*:')


class _Record(msgspec.Struct):
    tokens: list[str]
    h: _Argument
    t: _Argument


def is_fewrel(source: Source) -> bool:
    return bool(_START.match(source.head))


def read_fewrel(source: Source) -> Iterator[Mention]:
    return source.parse(Scanner(source).grouped(), lambda labelled: from_fewrel(labelled[1], labelled[0]))


def from_fewrel(record: object, label: str | None = None) -> Mention:
    given = shaped(record, _Record)
    text = " ".join(given.tokens)

    def entity(argument: _Argument, role: str) -> Entity:
        name, identity, places = argument
        if not places or not places[0]:
            raise InputError(f"The {role} has no token positions. Give them as in [[3, 4]].")
        start, end = token_offsets(given.tokens, places[0][0], places[0][-1] + 1, name, role)
        return Entity(start, end, text[start:end], id=identity or None)

    return Mention(text, entity(given.h, "head"), entity(given.t, "tail"), label=label)
