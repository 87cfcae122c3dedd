"""Everything that a project's documents say, with the user's edits applied."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from relwhy.beliefs import Table
from relwhy.beliefs.shelf import Shelf, kept
from relwhy.errors import InputError
from relwhy.explain import unknown
from relwhy.project import names
from relwhy.project.edits import Edit, Renamer
from relwhy.project.observations import Observations, StoredPart
from relwhy.project.results import EntitySummary
from relwhy.records import Evidence, Span, Triple


class Corpus:
    """`aliases` has the identity for each folded name of the term list."""

    def __init__(self, parts: list[StoredPart], aliases: dict[str, str], edits: Sequence[Edit], shelf: Shelf) -> None:
        self._parts, self._aliases, self._edits, self.shelf = parts, aliases, edits, shelf
        self.observations = Observations(parts, edits, shelf)

    def edited(self, further: Sequence[Edit]) -> "Corpus":
        return Corpus(self._parts, self._aliases, [*self._edits, *further], Shelf()) if further else self

    def evidence(self, position: int, subject: str, rationale: tuple[Span, ...] = ()) -> Evidence:
        seen = self.observations[position]
        return seen.evidence(seen.mention.head.identity != subject, rationale, self.observations.fields(position))

    @cached_property
    def known(self) -> list[Triple]:
        """A known fact may call an entity by an alias."""
        ends = (end for seen in self.observations for end in (seen.mention.head, seen.mention.tail))
        mentioned = {end.identity for end in ends} if self._aliases else set()

        def identity(name: str) -> str:
            return name if name in mentioned else self._aliases.get(names.folded(name), name)

        facts = (fact for part in self._parts for fact in part.content.known)
        if self._aliases:
            facts = (replace(fact, subject=identity(fact.subject), object=identity(fact.object)) for fact in facts)
        return list(filter(None, map(Renamer(self._edits).triple, facts)))

    @cached_property
    def table(self) -> Table:
        def facts() -> Iterator[Triple]:
            yield from self.known
            yield from (seen.triple(claim) for seen in self.observations for claim in seen.known or ())

        return Table(self.observations, facts(), self.shelf)

    @cached_property
    def relations(self) -> set[str]:
        """Those of the known facts and of the reader's labels."""
        return {*self.table.known, *self.table.claims}

    @cached_property
    def doubted(self) -> set[tuple[str, str]]:
        """The pairs that have a sentence which denies or hedges."""
        return set(map(self.table.entities.named, self.table.pair_of[~self.table.asserted].tolist()))

    @kept
    def entities(self) -> dict[str, EntitySummary]:
        """The most mentioned first."""
        return names.summarise(self.table.entities.names, self.observations)

    def identities(self, name: str) -> list[str]:
        """The entity of this identity, or else those that the documents spell so, or else the term list's."""
        if name in self.table.entities.numbers:
            return [name]
        if spelled := self._by_spelling.get(names.folded(name)):
            return list(spelled)
        meant = Renamer(self._edits).name(self._aliases.get(names.folded(name), name))
        return [meant] if meant and meant in self.table.entities.numbers else []

    def identity(self, name: str) -> str:
        if not (found := self.identities(name)):
            raise unknown("entity", name, self.table.entities.names)
        if len(found) > 1:
            raise InputError(f"{name!r} is the name of several entities. Use one of: {'; '.join(found[:10])}.")
        return found[0]

    def containing(self, text: str) -> list[str]:
        """The entities with this text in one of their names, the most mentioned first."""
        if not (folded := names.folded(text)):
            return list(self.entities)
        return list(dict.fromkeys(name for key, found in self._by_spelling.items() if folded in key for name in found))

    @kept
    def _by_spelling(self) -> dict[str, list[str]]:
        return names.by_spelling(self.entities.values())
