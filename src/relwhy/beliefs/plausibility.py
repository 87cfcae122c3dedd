"""How likely a sighting is to state a relation before its words are read: by types, distance and order."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from relwhy.beliefs.encoder import Flags, Vectors
from relwhy.beliefs.shelf import kept
from relwhy.beliefs.table import Table
from relwhy.logic import Declaration
from relwhy.logic.pairs import Ints
from relwhy.records import Mention

OPPOSITE = -3.0

_SPELLINGS = {
    "PER": "PERSON PERS PEOPLE PEOP",
    "ORG": "ORGANIZATION ORGANISATION",
    "LOC": "LOCATION GPE FAC PLACE",
    "TIME": "DATE",
    "NUM": "NUMBER CARDINAL",
    "MISC": "",
}
_STANDARD = {spelling: name for name, others in _SPELLINGS.items() for spelling in (name, *others.split())}


def standard(type_: str | None) -> str:
    return _STANDARD.get((type_ or "").upper(), (type_ or "").upper())


class Plausibility:
    def __init__(self, table: Table) -> None:
        self._table, self.shelf = table, table.shelf
        self.picked = bool(2 * self._picked.sum() > len(table))
        self._types, self._subject_types = self._typed
        self._fitting: dict[Declaration | None, Flags] = {None: np.ones(2 * len(table), bool)}

    def fits(self, declaration: Declaration | None) -> Flags:
        """For each sighting, whether its types are as declared. An entity without a type fits any."""
        if not declaration or not declaration.types:
            return self._fitting[None]
        if declaration not in self._fitting:
            subject, object_ = (self._allowed(standard(name))[self._subject_types] for name in declaration.types)
            fits = subject & np.roll(object_, len(self._table))
            self._fitting[declaration] = fits | np.roll(fits, len(self._table)) if declaration.symmetric else fits
        return self._fitting[declaration]

    @property
    def tags(self) -> NDArray[np.str_]:
        """The type of each sighting's subject, or ""."""
        return self._types[self._subject_types]

    def _allowed(self, wanted: str) -> Flags:
        """A type from another scheme than the corpus's, such as FILM beside PER and LOC, rules nothing out."""
        present = set(self._types.tolist())
        in_scheme = wanted in present or (wanted in _SPELLINGS and not present.isdisjoint(_SPELLINGS))
        return np.isin(self._types, [wanted, ""]) | (not in_scheme)

    @cached_property
    def _mentions(self) -> list[Mention]:
        return [observation.mention for observation in self._table.seen]

    @kept
    def _picked(self) -> Flags:
        return np.array([not (seen.mention.entities or seen.paths) for seen in self._table.seen], bool)

    @kept
    def _typed(self) -> tuple[NDArray[np.str_], Ints]:
        """The types that occur, and which of them the subject of each sighting has."""
        types = [mention.head.type for mention in self._mentions] + [mention.tail.type for mention in self._mentions]
        spellings = {spelling: number for number, spelling in enumerate(dict.fromkeys(types))}
        return np.array(list(map(standard, spellings)), str), np.array([spellings[each] for each in types], np.int64)

    @kept
    def closeness(self) -> Vectors:
        """Of all the pairs in a sentence, near ones are likelier related. A pair that someone picked is so anyway.

        Where picked pairs do not just follow the text, their order was picked too.
        """
        apart = np.array([_distance(mention) for mention in self._mentions])
        turned = sum(m.tail.start < m.head.start for m in self._mentions if not m.entities)
        ordered = self._picked & (turned > 0.1 * self._picked.sum())
        return np.concatenate([-apart, OPPOSITE * ordered - apart]).astype(np.float32)


def _distance(mention: Mention) -> float:
    if not mention.entities:
        return 0.0
    start, end = min(mention.head.end, mention.tail.end), max(mention.head.start, mention.tail.start)
    words = len(mention.text[start:end].split())
    between = sum(start <= entity.start < end for entity in mention.entities)
    return 0.75 * math.log1p(words) + 1.5 * math.log1p(between) - 1.3
