"""The entities of a corpus, and the names by which a user may call them."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from relwhy.beliefs import Table
from relwhy.extraction.observations import Observation
from relwhy.formats import Term
from relwhy.logic.pairs import pack
from relwhy.project.edits import spelling
from relwhy.project.results import EntitySummary
from relwhy.records import Entity

PRONOUNS = ("he", "she")


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.casefold().split()))


def aliases_in(terms: Iterable[Term]) -> dict[str, str]:
    """The identity for each folded name that only one term has."""
    meanings: dict[str, set[str]] = defaultdict(set)
    for term in terms:
        for name in (term.name, *term.aliases):
            meanings[folded(name)].add(term.id or term.name)
    return {name: meant.pop() for name, meant in meanings.items() if len(meant) == 1}


def summarise(identities: Iterable[str], observations: Iterable[Observation]) -> dict[str, EntitySummary]:
    """The most mentioned first."""
    places: dict[str, dict[tuple[str, int], Entity]] = {identity: {} for identity in identities}
    for seen in observations:
        for entity in (seen.mention.head, seen.mention.tail):
            places[entity.identity][seen.document, seen.start + entity.start] = entity
    return {name: _summary(name, places[name]) for name in sorted(places, key=lambda name: -len(places[name]))}


def first_spelling(table: Table, identity: str) -> str | None:
    if (number := table.entities.numbers.get(identity)) is None:
        return None
    first, last = np.searchsorted(table.rows, pack([number, number + 1], 0))
    sightings, _ = table.sightings(table.rows[first:last])
    seen = map(table.observation, sorted(sightings.tolist(), key=lambda sighting: sighting % len(table)))
    return next(_spellings(one.mention.tail if backward else one.mention.head for one, backward in seen), None)


def by_spelling(entities: Iterable[EntitySummary]) -> dict[str, list[str]]:
    """The identities for each folded name."""
    found: dict[str, list[str]] = defaultdict(list)
    for entity in entities:
        for name in dict.fromkeys(map(folded, (entity.id, *entity.names))):
            found[name].append(entity.id)
    return dict(found)


def _spellings(mentions: Iterable[Entity]) -> Iterator[str]:
    return (each for each in map(spelling, mentions) if each.lower() not in PRONOUNS)


def _summary(name: str, places: dict[tuple[str, int], Entity]) -> EntitySummary:
    types = Counter(entity.type for entity in places.values() if entity.type)
    spellings = tuple(dict.fromkeys(_spellings(places.values())))
    documents = tuple(dict.fromkeys(document for document, _ in places))
    return EntitySummary(name, max(types, key=types.__getitem__, default=None), len(places), spellings, documents)
