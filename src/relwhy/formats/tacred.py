"""TACRED's JSON: Penn Treebank tokens, and token positions whose ends are inclusive."""

from collections.abc import Mapping
from typing import Any

import msgspec

from relwhy.errors import InputError
from relwhy.formats.json_values import shaped
from relwhy.formats.jsonl import Label, Name, label_of, name_of
from relwhy.formats.offsets import covered, token_offsets, tokenised
from relwhy.labels import NO_RELATION
from relwhy.records import Entity, Mention

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


class _Record(msgspec.Struct):
    subj_start: int
    subj_end: int
    obj_start: int
    obj_end: int
    token: list[str] = []
    tokens: list[str] = []
    subj_type: str | None = None
    obj_type: str | None = None
    id: Name = None
    relation: Label = None


def from_tacred(record: Mapping[str, Any]) -> Mention:
    given = shaped(record, _Record)
    tokens = [_BRACKETS.get(token, token) for token in given.token or given.tokens]
    text = " ".join(tokens)

    def entity(first: int, last: int, kind: str | None, role: str) -> Entity:
        if not 0 <= first <= last < len(tokens):
            raise InputError(
                f"The {role}'s token offsets {first} and {last} do not fit {len(tokens)} tokens. "
                "TACRED counts tokens from 0, and its ends are inclusive."
            )
        start, end = token_offsets(tokens, first, last + 1, None, role)
        return Entity(start, end, text[start:end], kind)

    head = entity(given.subj_start, given.subj_end, given.subj_type, "subject")
    tail = entity(given.obj_start, given.obj_end, given.obj_type, "object")
    return Mention(text, head, tail, name_of(given.id), label_of(given.relation))


def to_tacred(mention: Mention) -> list[dict[str, Any]]:
    """One record for each label."""
    tokens = tokenised(mention.text, (mention.head, mention.tail))
    record: dict[str, Any] = {"id": mention.id, "token": [token.text for token in tokens]}
    for role, entity in (("subj", mention.head), ("obj", mention.tail)):
        places = covered(tokens, entity)
        record |= {f"{role}_start": places[0], f"{role}_end": places[-1], f"{role}_type": entity.type}
    if mention.label is None:
        return [record]
    return [record | {"relation": label} for label in mention.labels or [NO_RELATION]]
