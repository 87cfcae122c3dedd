"""OpenNRE's JSON Lines: `h` and `t` hold positions in `token`, or in the characters of `text`."""

from collections.abc import Mapping
from typing import Any

import msgspec

from relwhy.formats.json_values import shaped
from relwhy.formats.jsonl import Label, Name, filled, label_of, name_of
from relwhy.formats.offsets import checked, token_offsets
from relwhy.labels import NO_RELATION
from relwhy.records import Entity, Mention


class _Argument(msgspec.Struct):
    pos: tuple[int, int]
    name: str | None = None
    type: str | None = None
    id: Name = None


class _Record(msgspec.Struct):
    h: _Argument
    t: _Argument
    token: list[str] = []
    tokens: list[str] = []
    text: str = ""
    id: Name = None
    relation: Label = None


def from_opennre(record: Mapping[str, Any]) -> Mention:
    given = shaped(record, _Record)
    tokens = given.token or given.tokens
    text = " ".join(tokens) or given.text

    def entity(argument: _Argument, role: str) -> Entity:
        start, end = token_offsets(tokens, *argument.pos, argument.name, role) if tokens else argument.pos
        found = text[start:end] if tokens else checked(text, start, end, argument.name, role)
        return Entity(start, end, found, argument.type, name_of(argument.id))

    return Mention(text, entity(given.h, "head"), entity(given.t, "tail"), name_of(given.id), label_of(given.relation))


def to_opennre(mention: Mention) -> list[dict[str, Any]]:
    """One record for each label."""

    def argument(entity: Entity) -> dict[str, Any]:
        return filled(name=entity.text, pos=[entity.start, entity.end], type=entity.type, id=entity.id)

    record = filled(id=mention.id, text=mention.text, h=argument(mention.head), t=argument(mention.tail))
    if mention.label is None:
        return [record]
    return [record | {"relation": label} for label in mention.labels or [NO_RELATION]]
