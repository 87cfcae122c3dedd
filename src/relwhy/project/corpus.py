"""Everything that a project's documents say, with the user's edits applied."""

import sqlite3
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from relwhy.beliefs import Table
from relwhy.errors import InputError
from relwhy.explain import unknown
from relwhy.extraction.observations import Observation
from relwhy.project.corrections import Correction, correct
from relwhy.project.edits import Edit, Renamer, spelling
from relwhy.project.parts import Content
from relwhy.project.results import EntitySummary
from relwhy.records import Entity, Evidence, Span, Triple


@dataclass(frozen=True)
class Corpus:
    """`fields` has each document's other fields, by its name."""

    observations: list[Observation] = field(default_factory=list)
    known: list[Triple] = field(default_factory=list)
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def read(cls, db: sqlite3.Connection) -> "Corpus":
        corpus = cls()
        query = "SELECT name, content FROM parts JOIN contents USING (digest) WHERE position IS NOT NULL"
        for name, packed in db.execute(f"{query} ORDER BY file, position"):
            content = Content.unpack(packed)
            corpus.observations.extend(content.observations)
            corpus.known.extend(content.known)
            corpus.fields[name] = content.fields
        return corpus

    def edited(self, edits: Sequence[Edit]) -> "Corpus":
        if not edits:
            return self
        renamer = Renamer(edits)
        corrected = correct(self.observations, [edit.mention for edit in edits if isinstance(edit, Correction)])
        observations = list(filter(None, map(renamer.observation, corrected)))
        return Corpus(observations, list(filter(None, map(renamer.triple, self.known))), self.fields)

    def evidence(self, position: int, subject: str, rationale: tuple[Span, ...] = ()) -> Evidence:
        seen = self.observations[position]
        return seen.evidence(seen.mention.head.identity != subject, rationale, self.fields.get(seen.document))

    @cached_property
    def table(self) -> Table:
        labels = (seen.triple(claim) for seen in self.observations for claim in seen.known or ())
        return Table(self.observations, [*self.known, *labels])

    @cached_property
    def relations(self) -> set[str]:
        """Those of the known facts and of the reader's labels."""
        return {*self.table.known, *self.table.claims}

    @cached_property
    def doubted(self) -> set[frozenset[str]]:
        """The pairs that have a sentence which denies or hedges."""
        mentions = (seen.mention for seen in self.observations if seen.stance != "asserted")
        return {frozenset((mention.head.identity, mention.tail.identity)) for mention in mentions}

    @cached_property
    def entities(self) -> dict[str, EntitySummary]:
        """The most mentioned first."""
        places: dict[str, dict[tuple[str, int], Entity]] = defaultdict(dict)
        for seen in self.observations:
            for entity in (seen.mention.head, seen.mention.tail):
                places[entity.identity][seen.document, seen.start + entity.start] = entity
        for fact in self.known:
            places.setdefault(fact.subject, {})
            places.setdefault(fact.object, {})
        return {name: _summary(name, places[name]) for name in sorted(places, key=lambda name: -len(places[name]))}

    def identities(self, name: str) -> list[str]:
        """The entity of this identity, or else those that are spelled so, in any letter case."""
        return [name] if name in self.table.entities.numbers else list(self._by_spelling.get(_folded(name), ()))

    def identity(self, name: str) -> str:
        if not (found := self.identities(name)):
            raise unknown("entity", name, self.table.entities.names)
        if len(found) > 1:
            raise InputError(f"{name!r} is the name of several entities. Use one of: {'; '.join(found[:10])}.")
        return found[0]

    def containing(self, text: str) -> list[str]:
        """The entities with this text in one of their names, the most mentioned first."""
        if not (folded := _folded(text)):
            return list(self.entities)
        return list(dict.fromkeys(name for key, names in self._by_spelling.items() if folded in key for name in names))

    @cached_property
    def _by_spelling(self) -> dict[str, dict[str, None]]:
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for entity in self.entities.values():
            for name in (entity.id, *entity.names):
                found[_folded(name)][entity.id] = None
        return found


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))


def _summary(name: str, places: dict[tuple[str, int], Entity]) -> EntitySummary:
    types = Counter(entity.type for entity in places.values() if entity.type)
    spellings = tuple(dict.fromkeys(map(spelling, places.values())))
    documents = tuple(dict.fromkeys(document for document, _ in places))
    return EntitySummary(name, max(types, key=types.__getitem__, default=None), len(places), spellings, documents)
