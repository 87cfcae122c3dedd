"""FewRel's JSON: under each relation, sentences whose `h` and `t` are a name, an id and lists of token positions."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from relwhy.errors import InputError
from relwhy.formats.json_values import Scanner, shaped
from relwhy.formats.offsets import covered, token_offsets, tokenised
from relwhy.formats.source import Source
from relwhy.labels import NO_RELATION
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


def to_fewrel(mentions: Iterable[Mention]) -> dict[str, list[dict[str, Any]]]:
    relations: dict[str, list[dict[str, Any]]] = {}
    for mention in mentions:
        if mention.label is None:
            raise InputError(f"FewRel files need a label on every pair, and {mention.text!r} has none. Add it.")
        tokens = tokenised(mention.text, (mention.head, mention.tail))
        head, tail = ([part.text, part.id or "", [covered(tokens, part)]] for part in (mention.head, mention.tail))
        for label in mention.labels or [NO_RELATION]:
            relations.setdefault(label, []).append({"tokens": [token.text for token in tokens], "h": head, "t": tail})
    return relations
