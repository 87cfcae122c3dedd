"""Where a sentence's entities stand: in which clause, and in which list."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from relwhy.records import Entity
from relwhy.text.tokens import tokenise, units_of

LONG = 5  # So many names in a row are a list even without "and"; fewer are more often an address.

_COMMA = re.compile(r"[\s\"“”]*[,、][\s\"“”]*(?:the\s+)?")
_AND = re.compile(r"[\s\"“”,]*(?:and|or|&|и|和)[\s\"“”]*(?:the\s+)?")
_OWN_SUBJECT = re.compile(r";(?=[cwN]*E(?:cE)?a*[bhv])")  # Ada ran Acme; Bob ran Beta
_BEFORE_VERB = re.compile(r"E(?=[an]*[bhv])")

Group = tuple[Entity, ...]


class Clause(NamedTuple):
    """Each group is a list, or else a single entity."""

    start: int
    end: int
    groups: tuple[Group, ...]


class Place(NamedTuple):
    clause: Clause
    number: int  # among the clause's groups

    @property
    def group(self) -> Group:
        return self.clause.groups[self.number]


@lru_cache(maxsize=16)
def places_in(text: str, entities: tuple[Entity, ...]) -> dict[Entity, Place]:
    """The entities are in text order."""
    tokens, kinds = tokenise(text, units_of(entities))
    edges = [0, *(tokens[joint.start()].end for joint in _OWN_SUBJECT.finditer(kinds)), len(text)]
    subjects = {tokens[name.start()].end for name in _BEFORE_VERB.finditer(kinds)}
    places: dict[Entity, Place] = {}
    for number, own in groupby(entities, lambda entity: bisect_right(edges, entity.start)):
        clause = Clause(edges[number - 1], edges[number], tuple(_groups(text, own, subjects)))
        places |= {entity: Place(clause, at) for at, group in enumerate(clause.groups) for entity in group}
    return places


def _groups(text: str, entities: Iterable[Entity], subjects: set[int]) -> Iterator[Group]:
    """Two names with "and" are often one, or belong to two phrases. They are a list as a subject, or beside a list."""
    runs: list[list[Entity]] = []
    for entity in entities:
        if runs and _goes_on(runs[-1], entity, text):
            runs[-1].append(entity)
        else:
            runs.append([entity])
    lists = [run for run in runs if len(run) >= LONG or _is_closed(run, text)]
    for run in runs:
        is_list = run in lists and (len(run) > 2 or len(lists) > 1 or run[-1].end in subjects)
        yield from [tuple(run)] if is_list else zip(run)


def _goes_on(run: list[Entity], entity: Entity, text: str) -> bool:
    """A tagger's types waver, and in a long list so do its edges."""
    last, long = run[-1], len(run) >= LONG
    gap = text[last.end : entity.start]
    joined = _COMMA.fullmatch(gap) or _AND.fullmatch(gap) or (long and gap.isspace())
    alike = long or entity.type == last.type or "MISC" in (entity.type, last.type)
    return bool(joined) and alike and not _is_closed(run, text)


def _is_closed(run: list[Entity], text: str) -> bool:
    return len(run) > 1 and bool(_AND.fullmatch(text, run[-2].end, run[-1].start))
