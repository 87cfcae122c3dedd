"""A file is added in parts: a document each, or a run of mentions or known facts. No part is read twice."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain, groupby, islice
from typing import Any

import msgspec

from relwhy.extraction.observations import Observation
from relwhy.formats import Item, PathPair, facts_of
from relwhy.records import Document, Mention, Triple
from relwhy.text.names import merge_names

RUN = 500


@dataclass(frozen=True, slots=True)
class Part:
    """`digest` covers the items and how they are to be read."""

    file: str
    name: str
    digest: str
    items: list[Item]

    @property
    def texts(self) -> list[Document | Mention | PathPair]:
        return [item for item in self.items if not isinstance(item, Triple)]


@dataclass(frozen=True, slots=True)
class Content:
    """What a part gave. Packed, only the first of a sentence's observations holds the text and the entities."""

    sentences: list[list[Observation]]
    known: list[Triple]
    fields: dict[str, Any]

    @classmethod
    def of(cls, part: Part, observations: Iterable[Observation]) -> "Content":
        groups = groupby(observations, lambda seen: (seen.mention.text, seen.mention.entities))
        sentences = [list(same) for _, same in groups]
        if isinstance(document := part.items[0], Document):
            facts = facts_of(replace(document, entities=merge_names(document.entities or ())))
            known = sorted(facts, key=lambda fact: (fact.relation, fact.subject, fact.object))
            return cls(sentences, known, document.fields)
        return cls(sentences, [item for item in part.items if isinstance(item, Triple)], {})

    @property
    def observations(self) -> Iterator[Observation]:
        return chain.from_iterable(self.sentences)

    @property
    def mentions(self) -> int:
        return sum(map(len, self.sentences))

    @property
    def known_facts(self) -> int:
        labelled = (seen.triple(claim) for seen in self.observations for claim in seen.known or ())
        return len({*self.known, *labelled})

    def pack(self) -> bytes:
        sentences = [[first, *map(_without_sentence, others)] for first, *others in self.sentences]
        return zlib.compress(msgspec.json.encode(replace(self, sentences=sentences)), 1)

    @classmethod
    def unpack(cls, packed: bytes) -> "Content":
        content = msgspec.json.decode(zlib.decompress(packed), type=cls)
        for first, *others in content.sentences:
            for other in others:  # Nobody else has these yet, and copies would double the time.
                object.__setattr__(other.mention, "text", first.mention.text)
                object.__setattr__(other.mention, "entities", first.mention.entities)
        return content


def parts_of(file: str, items: Iterable[Item], recipe: bytes) -> Iterator[Part]:
    numbered = (_numbered(item, number) for number, item in enumerate(items, 1))
    for kind, same in groupby(numbered, type):
        while run := list(islice(same, 1 if kind is Document else RUN)):
            digest = sha256(recipe + msgspec.json.encode([file, run])).hexdigest()[:32]
            yield Part(file, run[0].name if isinstance(run[0], Document) else file, digest, run)


def without_labels(item: Item) -> Item:
    match item:
        case Document():
            return replace(item, links=None)
        case Mention():
            return replace(item, label=None, rationale=None)
        case PathPair():
            return replace(item, labels=None)
    return item


def placed(seen: Observation, item: Item, file: str) -> Observation:
    """With the name of its source, which only a document has by itself."""
    if isinstance(item, Document):
        return seen
    return replace(seen, document=f"{file}#{item.id}" if isinstance(item, Mention) else file)


def _numbered(item: Item, number: int) -> Item:
    """A mention goes by its id, or else by its position in the file."""
    return replace(item, id=str(number)) if isinstance(item, Mention) and item.id is None else item


def _without_sentence(seen: Observation) -> Observation:
    return replace(seen, mention=replace(seen.mention, text="", entities=()))
