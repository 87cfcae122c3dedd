"""What a corpus shows. Rows are ordered pairs of entities, and columns are patterns and relations.

A sighting is an observation read in one direction. Of n observations, sighting i has the head of observation i as its
subject, and sighting n + i has the tail.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import blake2b

import msgspec
import numpy as np

from relwhy.beliefs.patterns import Patterns
from relwhy.extraction.observations import Observation
from relwhy.logic import Entities, Floats, Pairs
from relwhy.logic.pairs import Ints, flip, locate, pack, union
from relwhy.records import Triple
from relwhy.text.sentences import copy_key


class Table:
    """`seen` has the observations without their copies, and `positions` their places among those given."""

    def __init__(self, observations: Sequence[Observation], known: Iterable[Triple] = ()) -> None:
        self.entities = Entities()
        number = self.entities.add
        ends = np.array([[number(o.mention.head.identity), number(o.mention.tail.identity)] for o in observations])
        forward = pack(*ends.reshape(-1, 2).T)
        self.positions = _originals(observations, np.minimum(forward, flip(forward)))
        self.seen: list[Observation] = [observations[position] for position in self.positions.tolist()]
        self.pair_of = np.concatenate([forward[self.positions], flip(forward[self.positions])])
        self.asserted = np.array([observation.stance == "asserted" for observation in self.seen] * 2, bool)

        facts = defaultdict(list)
        for fact in known:
            facts[fact.relation].append(number(fact.subject) << 32 | number(fact.object))
        self.known = {relation: union([np.array(pairs)]) for relation, pairs in facts.items()}
        self.rows = union([self.pair_of, *self.known.values()])
        self._by_pair = np.argsort(self.pair_of, kind="stable")
        self._sorted_pairs = self.pair_of[self._by_pair]

    def __len__(self) -> int:
        return len(self.seen)

    def mirror(self, sightings: Ints) -> Ints:
        return (sightings + len(self)) % max(2 * len(self), 1)

    def sightings(self, pairs: Pairs) -> tuple[Ints, Ints]:
        """Every sighting of these pairs, and for each the position of its pair among them."""
        first, last = (np.searchsorted(self._sorted_pairs, pairs, side) for side in ("left", "right"))
        counts = last - first
        places = np.repeat(last - np.cumsum(counts), counts) + np.arange(counts.sum())
        return self._by_pair[places], np.repeat(np.arange(len(pairs)), counts)

    def observations_of(self, x: str, y: str) -> list[int]:
        """The positions of the pair's observations, in either order, without copies."""
        return sorted({self.position(sighting) for sighting in self.sightings(pair_named(self.entities, x, y))[0]})

    def observation(self, sighting: int) -> tuple[Observation, bool]:
        """And whether the sighting's subject is its tail."""
        return self.seen[sighting % len(self)], sighting >= len(self)

    def position(self, sighting: int) -> int:
        return int(self.positions[sighting % len(self)])

    @cached_property
    def pooling(self) -> list[tuple[Ints, Ints]]:
        """The first sighting of each pair with its row, and the later ones with theirs."""
        rows, first = np.searchsorted(self.rows, self._sorted_pairs), np.diff(self._sorted_pairs, prepend=-1) != 0
        return [(self._by_pair[chosen], rows[chosen]) for chosen in (first, ~first)]

    @cached_property
    def patterns(self) -> Patterns:
        return Patterns(self.seen)

    @cached_property
    def claims(self) -> dict[str, tuple[Ints, Floats]]:
        """For each of the reader's relations, the sightings that it labelled so, and how sure it was."""
        found: dict[str, dict[int, float]] = defaultdict(dict)
        for at, observation in enumerate(self.seen):
            for claim in observation.claims:
                found[claim.relation][at + claim.reversed * len(self)] = min(claim.confidence, 0.99)
        return {name: (np.array(list(sure)), np.array(list(sure.values()))) for name, sure in sorted(found.items())}

    @cached_property
    def labels(self) -> dict[str, list[int]]:
        """For each relation, the sightings that their file, or a user's correction, labels with it."""
        found = defaultdict(list)
        for at, observation in enumerate(self.seen):
            for claim in observation.known or ():
                found[claim.relation].append(at + claim.reversed * len(self))
        return dict(found)

    @cached_property
    def corrected(self) -> Ints:
        """The sightings of which a user has given all the relations."""
        return np.flatnonzero([seen.corrected and seen.known is not None for seen in self.seen] * 2)

    @cached_property
    def absences(self) -> Floats:
        """For each sighting, how firmly the lack of a known fact says that the fact is false.

        A file that labels a sentence lists all its relations. Known facts about the pair are only a hint of that.
        """
        labelled = np.array([observation.known is not None for observation in self.seen] * 2, bool)
        described = locate(union(self.known.values()), self.pair_of) >= 0
        return np.where(labelled, 1.0, 0.3 * (described | np.roll(described, len(self))))

    @cached_property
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


def _originals(observations: Sequence[Observation], pairs: Pairs) -> Ints:
    """The positions left when each sentence counts once for a pair, though it may name the pair in several ways."""
    _, pair_number, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    keep = counts[pair_number] == 1
    first: dict[object, int] = {}
    for at in np.flatnonzero(~keep).tolist():
        seen = observations[at]
        first.setdefault((pairs[at], copy_key(seen.mention.text), seen.patterns[:1], seen.stance, seen.known), at)
    keep[list(first.values())] = True
    return np.flatnonzero(keep)
