"""Our own mention record. A prediction is one too, so corrected predictions can be trained on."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from relwhy.errors import InputError
from relwhy.formats.json_values import shaped
from relwhy.formats.marked import parse_marked
from relwhy.formats.offsets import checked, located
from relwhy.records import Entity, Mention, Span

Name = str | int | None
Label = str | int | list[str | int] | None


class _Span(msgspec.Struct):
    start: int | None = None
    end: int | None = None
    text: str | None = None
    name: str | None = None
    type: str | None = None
    label: str | None = None
    id: Name = None


class _Record(msgspec.Struct):
    text: str
    head: _Span | str | None = None
    tail: _Span | str | None = None
    id: Name = None
    label: Label = None
    relation: Label = None
    rationale: list[_Span | str] | None = None
    entities: list[_Span] | None = None


def name_of(value: Name) -> str | None:
    return None if value is None else str(value).strip() or None


def label_of(value: Label) -> str | tuple[str, ...] | None:
    return tuple(filter(None, map(name_of, value))) if isinstance(value, list) else name_of(value)


def from_record(record: Mapping[str, Any]) -> Mention:
    given = shaped(record, _Record)
    if given.head is None and given.tail is None:
        marked = parse_marked(given.text)
        text, head, tail = marked.text, marked.head, marked.tail
    else:
        text, head, tail = given.text, _entity(given.text, given.head, "head"), _entity(given.text, given.tail, "tail")
    rationale = None
    if given.rationale is not None:
        words = (_entity(text, word, "rationale") for word in given.rationale)
        rationale = tuple(Span(word.start, word.end, word.text) for word in words)
    label = label_of(given.relation if given.label is None else given.label)
    mention = Mention(text, head, tail, name_of(given.id), label, rationale)
    return replace(mention, entities=_with_pair(mention, given.entities)) if given.entities else mention


def entities_from(text: str, records: object) -> tuple[Entity, ...]:
    return tuple(_entity(text, span, "entity") for span in shaped(records, list[_Span]))


def _with_pair(mention: Mention, spans: list[_Span]) -> tuple[Entity, ...]:
    entities = [*(_entity(mention.text, span, "entity") for span in spans), mention.head, mention.tail]
    return tuple({(entity.start, entity.end): entity for entity in entities}.values())


def _entity(text: str, span: _Span | str | None, role: str) -> Entity:
    span = span if isinstance(span, _Span) else _Span(text=span)
    name = span.text or span.name
    if span.start is not None and span.end is not None:
        start, end = span.start, span.end
    elif name and name.strip():
        start, end = located(text, name, role)
    else:
        raise InputError(f'The {role} has no offsets. Write it as {{"start": 7, "end": 16}}.')
    return Entity(start, end, checked(text, start, end, name, role), span.type or span.label, name_of(span.id))


def span_record(span: Span) -> dict[str, Any]:
    return filled(**msgspec.to_builtins(span))


def to_record(mention: Mention) -> dict[str, Any]:
    head, tail, *entities = map(span_record, (mention.head, mention.tail, *mention.entities))
    pair = filled(id=mention.id, text=mention.text, head=head, tail=tail)
    return pair | filled(label=mention.label, rationale=mention.rationale, entities=entities or None)


def filled(**fields: object) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}
