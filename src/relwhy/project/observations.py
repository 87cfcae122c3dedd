"""A project's observations with the user's edits applied. A part is unpacked only when something in it is read."""

import sqlite3
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, overload

from relwhy.beliefs.shelf import Shelf, kept
from relwhy.extraction.observations import Observation
from relwhy.project.corrections import Correction, Corrector
from relwhy.project.edits import Edit, Renamer
from relwhy.project.parts import Content
from relwhy.project.store import Store


class StoredPart:
    def __init__(self, store: Store, packed: bytes) -> None:
        self._store, self._packed = store, packed

    @cached_property
    def content(self) -> Content:
        with self._store.checked():
            return Content.unpack(self._packed)


def stored_parts(store: Store, db: sqlite3.Connection) -> list[StoredPart]:
    query = "SELECT content FROM parts JOIN contents USING (digest) WHERE position IS NOT NULL ORDER BY file, position"
    return [StoredPart(store, packed) for (packed,) in db.execute(query)]


class Observations(Sequence[Observation]):
    """Corrections of sentences that stand in no document come after the last part, as one more."""

    def __init__(self, parts: list[StoredPart], edits: Sequence[Edit], shelf: Shelf) -> None:
        self._parts, self.shelf, self._renamer = parts, shelf, Renamer(edits)
        self._corrector = Corrector([edit.mention for edit in edits if isinstance(edit, Correction)])
        self._edited: dict[int, list[Observation]] = {}

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, position: int) -> Observation: ...
    @overload
    def __getitem__(self, position: slice) -> list[Observation]: ...
    def __getitem__(self, position: int | slice) -> Observation | list[Observation]:
        if isinstance(position, slice):
            return list(self)[position]
        number = self._part_at(position)
        return self._of_part(number)[position - self._starts[number]]

    def __iter__(self) -> Iterator[Observation]:
        return chain.from_iterable(map(self._of_part, range(len(self._parts) + 1)))

    def fields(self, position: int) -> dict[str, Any]:
        """The other fields of the observation's document."""
        number = self._part_at(position)
        return self._parts[number].content.fields if number < len(self._parts) else {}

    def _part_at(self, position: int) -> int:
        return bisect_right(self._starts, position) - 1

    def _of_part(self, number: int) -> list[Observation]:
        if number not in self._edited:
            stored = number < len(self._parts)
            found = self._corrector.corrected(self._parts[number].content.observations) if stored else self._unplaced
            self._edited[number] = self._renamer.renamed(found)
        return self._edited[number]

    @kept
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(self._of_part(number)) for number in range(len(self._parts) + 1))]

    @kept
    def _unplaced(self) -> list[Observation]:
        return self._corrector.unplaced(seen for part in self._parts for seen in part.content.observations)
