"""Ranked facts. Choosing and sorting them is array work; a fact gets its sentences only when it is read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import overload

import numpy as np

from relwhy.beliefs.fit import STATUSES
from relwhy.explain import unknown
from relwhy.logic import BELIEVED, Column
from relwhy.logic.pairs import Ints, flip, locate, pack, unpack
from relwhy.project.evidence import fact_of
from relwhy.project.results import Change
from relwhy.project.state import State
from relwhy.records import Fact, Status, Triple

_CHUNK = 10_000
_SHOWN = 10


class Facts(Sequence[Fact]):
    """A list of facts that costs nothing to count or slice, however long it is.

    `cells` has the row and the column of each among the scores.
    """

    def __init__(self, state: State, cells: Ints) -> None:
        self.state, self.cells = state, cells

    def __len__(self) -> int:
        return len(self.cells)

    @overload
    def __getitem__(self, index: int) -> Fact: ...
    @overload
    def __getitem__(self, index: slice) -> "Facts": ...
    def __getitem__(self, index: int | slice) -> "Fact | Facts":
        if isinstance(index, slice):
            return Facts(self.state, self.cells[index])
        return next(iter(Facts(self.state, self.cells[[index]])))

    def __iter__(self) -> Iterator[Fact]:
        return (fact_of(self.state, triple) for triple in self.triples())

    def __repr__(self) -> str:
        return f"<{len(self):,} facts>"

    def _repr_html_(self) -> str:
        return "".join(fact._repr_html_() for fact in self[:_SHOWN]) + f"<p>{len(self):,} facts in all</p>"

    def triples(self) -> Iterator[Triple]:
        """The facts without their sentences."""
        beliefs = self.state.beliefs
        for start in range(0, len(self), _CHUNK):
            rows, columns = self.cells[start : start + _CHUNK].T
            pairs, confidences = beliefs.rows[rows], beliefs.scores[rows, columns].astype(float).round(6)
            for pair, column, confidence in zip(pairs.tolist(), columns.tolist(), confidences.tolist(), strict=True):
                yield Triple(beliefs.relations[column], *beliefs.entities.named(pair), confidence)


def select(
    state: State,
    relations: Iterable[str],
    groups: Iterable[Sequence[str]] = (),
    minimum: float = BELIEVED,
    status: Status | None = None,
) -> Facts:
    """The facts about an entity of each group, the most believed first. A symmetric relation has each pair once."""
    beliefs = state.beliefs
    subjects, objects = unpack(beliefs.rows)
    about = np.ones(len(beliefs.rows), bool)
    for group in groups:
        wanted = np.zeros(len(beliefs.entities.names), bool)
        wanted[[beliefs.entities.numbers[name] for name in group if name in beliefs.entities.numbers]] = True
        about &= wanted[subjects] | wanted[objects]
    found = [np.empty((0, 2), np.int64)]
    for column in (column_of(state, relation) for relation in relations):
        chosen = about & (beliefs.scores[:, column] >= minimum)
        if beliefs.relations[column] in beliefs.rules.symmetric:
            chosen &= (subjects <= objects) | (locate(beliefs.rows, flip(beliefs.rows)) < 0)
        if status:
            chosen &= beliefs.statuses(beliefs.relations[column]) == STATUSES.index(status)
        rows = np.flatnonzero(chosen)
        found.append(np.column_stack([rows, np.full_like(rows, column)]))
    cells = np.concatenate(found)
    cells = cells[np.argsort(-beliefs.scores[cells[:, 0], cells[:, 1]], kind="stable")]
    return Facts(state, cells)


def column_of(state: State, relation: str) -> int:
    relations = state.beliefs.relations
    if relation not in relations:
        raise unknown("relation", relation, relations)
    return relations.index(relation)


def resolve(state: State, relation: str, x: str, y: str) -> Triple:
    """The fact that a user means, who may call its entities by any of their names."""
    column_of(state, relation)
    entities = state.beliefs.entities.numbers
    subject, object_ = (name if name in entities else state.corpus.identity(name) for name in (x, y))
    return Triple(relation, subject, object_, round(state.beliefs.belief(relation, subject, object_), 6))


def neighbours(state: State, x: str, y: str, limit: int) -> list[Triple]:
    sides = (select(state, state.relations, [[name]])[:limit].triples() for name in (x, y))
    in_turns = (fact for turn in zip_longest(*sides) for fact in turn if fact)
    return list(dict.fromkeys(in_turns))[:limit]


def change_between(round_: int, before: State, after: State) -> Change:
    gone = ((fact.relation, fact.subject, fact.object) for fact in _only_in(before, after).triples())
    withdrawn = tuple(Triple(*names, round(after.beliefs.belief(*names), 6)) for names in gone)
    return Change(round_, tuple(_only_in(after, before).triples()), withdrawn)


def _only_in(state: State, other: State) -> Facts:
    """The facts that one state believes and the other does not."""
    own, theirs, cells = state.beliefs, other.beliefs, select(state, state.relations).cells
    pairs = own.rows[cells[:, 0]]
    if own.entities is not theirs.entities:
        absent = len(theirs.entities.names)
        numbers = np.array([theirs.entities.numbers.get(name, absent) for name in own.entities.names], np.int64)
        pairs = pack(*(numbers[side] for side in unpack(pairs)))
    shared = np.zeros(len(cells), bool)
    for column, relation in enumerate(own.relations):
        among = cells[:, 1] == column
        shared[among] = theirs.view.holds(Column(relation), pairs[among]) >= BELIEVED
    return Facts(state, cells[~shared])
