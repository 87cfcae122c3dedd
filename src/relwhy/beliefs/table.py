"""What a corpus shows. Rows are ordered pairs of entities, and columns are patterns and relations.

A sighting is an observation read in one direction. Of n observations, sighting i has the head of observation i as its
subject, and sighting n + i has the tail.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from relwhy.beliefs.patterns import Patterns
from relwhy.beliefs.shelf import Shelf, kept
from relwhy.extraction.observations import Observation
from relwhy.logic import Entities, Floats, Pairs
from relwhy.logic.pairs import Ints, flip, locate, pack, union
from relwhy.records import Triple
from relwhy.text.sentences import copy_key


class _Layout(NamedTuple):
    """`by_pair` has the sightings in the order of their pairs."""

    names: list[str]
    positions: Ints
    pair_of: Pairs
    asserted: NDArray[np.bool_]
    known: dict[str, Pairs]
    rows: Pairs
    by_pair: Ints


class Table:
    """`seen` has the observations without their copies, and `positions` their places among those given.

    A table that finds its values on its `shelf` reads only the observations that are asked for.
    """

    def __init__(
        self, observations: Sequence[Observation], known: Iterable[Triple] = (), shelf: Shelf | None = None
    ) -> None:
        self._observations, self.shelf = observations, shelf or Shelf()
        layout = self.shelf.get("layout", lambda: _lay_out(observations, known), _Layout)
        names, self.positions, self.pair_of, self.asserted, self.known, self.rows, self._by_pair = layout
        self.entities, self._sorted_pairs = Entities(names), self.pair_of[self._by_pair]

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def seen(self) -> list[Observation]:
        observations = list(self._observations)
        return [observations[position] for position in self.positions.tolist()]

    def mirror(self, sightings: Ints) -> Ints:
        return (sightings + len(self)) % max(2 * len(self), 1)

    def sightings(self, pairs: Pairs) -> tuple[Ints, Ints]:
        """Every sighting of these pairs, and for each the position of its pair among them."""
        first, last = (np.searchsorted(self._sorted_pairs, pairs, side) for side in ("left", "right"))
        counts = last - first
        places = np.repeat(last - np.cumsum(counts), counts) + np.arange(counts.sum())
        return self._by_pair[places], np.repeat(np.arange(len(pairs)), counts)

    def observation(self, sighting: int) -> tuple[Observation, bool]:
        """And whether the sighting's subject is its tail."""
        return self._observations[self.position(sighting)], sighting >= len(self)

    def position(self, sighting: int) -> int:
        return int(self.positions[sighting % len(self)])

    @cached_property
    def pooling(self) -> list[tuple[Ints, Ints]]:
        """The first sighting of each pair with its row, and the later ones with theirs."""
        rows, first = np.searchsorted(self.rows, self._sorted_pairs), np.diff(self._sorted_pairs, prepend=-1) != 0
        return [(self._by_pair[chosen], rows[chosen]) for chosen in (first, ~first)]

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns(lambda: self.seen, self.shelf)

    @kept
    def claims(self) -> dict[str, tuple[Ints, Floats]]:
        """For each of the reader's relations, the sightings that it labelled so, and how sure it was."""
        found: dict[str, dict[int, float]] = defaultdict(dict)
        for at, observation in enumerate(self.seen):
            for claim in observation.claims:
                found[claim.relation][at + claim.reversed * len(self)] = min(claim.confidence, 0.99)
        return {name: (np.array(list(sure)), np.array(list(sure.values()))) for name, sure in sorted(found.items())}

    @kept
    def labels(self) -> dict[str, list[int]]:
        """For each relation, the sightings that their file, or a user's correction, labels with it."""
        found = defaultdict(list)
        for at, observation in enumerate(self.seen):
            for claim in observation.known or ():
                found[claim.relation].append(at + claim.reversed * len(self))
        return dict(found)

    @kept
    def corrected(self) -> Ints:
        """The sightings of which a user has given all the relations."""
        return np.flatnonzero([seen.corrected and seen.known is not None for seen in self.seen] * 2)

    @kept
    def absences(self) -> Floats:
        """For each sighting, how firmly the lack of a known fact says that the fact is false.

        A file that labels a sentence lists all its relations. Known facts about the pair are only a hint of that.
        """
        labelled = np.array([observation.known is not None for observation in self.seen] * 2, bool)
        described = locate(union(self.known.values()), self.pair_of) >= 0
        return np.where(labelled, 1.0, 0.3 * (described | np.roll(described, len(self))))

    @kept
    def digest(self) -> str:
        """Equal for tables that lead to the same fit."""
        digest = blake2b(msgspec.msgpack.encode([self.entities.names, list(self.known)]))
        for pairs in self.known.values():
            digest.update(pairs.tobytes())
        shown = ((o.mention, o.stance, o.patterns, o.claims, o.known, o.paths, o.corrected) for o in self.seen)
        digest.update(msgspec.msgpack.encode([(m.text, m.head, m.tail, rest) for m, *rest in shown]))
        return digest.hexdigest()


def pair_named(entities: Entities, x: str, y: str) -> Pairs:
    """The one pair, or none if either entity is unknown."""
    return np.array([entities.pair(x, y)] if x in entities.numbers and y in entities.numbers else [], np.int64)


def _lay_out(observations: Sequence[Observation], known: Iterable[Triple]) -> _Layout:
    entities, observations = Entities(), list(observations)
    number = entities.add
    ends = np.array([number(end.identity) for o in observations for end in (o.mention.head, o.mention.tail)])
    forward = pack(*ends.reshape(-1, 2).T)
    positions = _originals(observations, np.minimum(forward, flip(forward)))
    pair_of = np.concatenate([forward[positions], flip(forward[positions])])
    asserted = np.tile(np.array([seen.stance == "asserted" for seen in observations], bool)[positions], 2)
    facts = defaultdict(list)
    for fact in known:
        facts[fact.relation].append(number(fact.subject) << 32 | number(fact.object))
    pairs = {relation: union([np.array(found)]) for relation, found in facts.items()}
    rows = union([pair_of, *pairs.values()])
    return _Layout(entities.names, positions, pair_of, asserted, pairs, rows, np.argsort(pair_of, kind="stable"))


def _originals(observations: Sequence[Observation], pairs: Pairs) -> Ints:
    """The positions left when each sentence counts once for a pair, though it may name the pair in several ways."""
    _, pair_number, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    keep = counts[pair_number] == 1
    first: dict[object, int] = {}
    key_of = lru_cache(maxsize=1)(copy_key)  # A sentence's pairs follow each other.
    for at in np.flatnonzero(~keep).tolist():
        seen = observations[at]
        first.setdefault((pairs[at], key_of(seen.mention.text), seen.patterns[:1], seen.stance, seen.known), at)
    keep[list(first.values())] = True
    return np.flatnonzero(keep)
