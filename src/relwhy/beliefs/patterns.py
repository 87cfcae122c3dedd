"""The table's columns of text: the patterns that occur, imported paths, and the phrases of rules."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from relwhy.beliefs.shelf import Shelf, kept
from relwhy.extraction.observations import Observation
from relwhy.logic.pairs import NO_PAIRS, Ints
from relwhy.text.matcher import Matcher
from relwhy.text.phrases import phrase_key, swap, variables_in


@lru_cache(maxsize=100_000)
def x_first(phrase: str) -> tuple[str, bool]:
    """The phrase with X before Y, and whether that took a swap."""
    backward = variables_in(phrase)[0][0] == "Y"
    return swap(phrase) if backward else phrase, backward


@dataclass(frozen=True)
class Index:
    """Each pattern in its commonest spelling, the commonest pattern first, and its number by its key.

    `sightings` has those of one pattern after another, between their `bounds`.
    """

    phrases: list[str]
    numbers: dict[str, int]
    sightings: Ints
    bounds: Ints


class Patterns:
    """Only asserted sentences show anything. Patterns are spelled with X first, and their variants are one column."""

    def __init__(self, seen: Callable[[], Sequence[Observation]], shelf: Shelf) -> None:
        self._read, self.shelf = seen, shelf
        self._searched: dict[str, Ints] = {}

    def number(self, phrase: str) -> int | None:
        return self.index.numbers.get(phrase_key(phrase))

    def column(self, phrase: str) -> Ints:
        """The sightings that have this pattern."""
        index, number = self.index, self.number(phrase)
        return NO_PAIRS if number is None else index.sightings[index.bounds[number] : index.bounds[number + 1]]

    def search(self, phrase: str) -> Ints:
        """The sightings whose sentences say the phrase, as a rule means it. This costs far more than a lookup."""
        if (key := phrase_key(phrase)) not in self._searched:
            self._searched[key] = self.shelf.get(f"search for {key}", lambda: self._find(phrase), Ints)
        return self._searched[key]

    def path(self, name: str) -> Ints:
        return self.paths.get(name, NO_PAIRS)

    def _find(self, phrase: str) -> Ints:
        asserting = (match for match in self._matcher.find(phrase) if match.stance == "asserted")
        return np.array([match.position + match.reversed * len(self._seen) for match in asserting], np.int64)

    @cached_property
    def _seen(self) -> Sequence[Observation]:
        return self._read()

    @kept
    def paths(self) -> dict[str, Ints]:
        """An imported path is a column under its own name, and under that of its inverse for the opposite pair."""
        found = defaultdict(list)
        for at, observation in enumerate(self._seen):
            for path in observation.paths:
                found[path].append(at)
                inverse = path.removesuffix(":INV") if path.endswith(":INV") else f"{path}:INV"
                found[inverse].append(at + len(self._seen))
        return {path: np.array(sightings) for path, sightings in found.items()}

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher([seen.mention for seen in self._seen], [seen.patterns for seen in self._seen])

    @kept
    def index(self) -> Index:
        spellings = defaultdict(list)
        for at, observation in enumerate(self._seen):
            for pattern in observation.patterns if observation.stance == "asserted" else ():
                spellings[pattern].append(at)
        phrases: dict[str, str] = {}
        found: dict[str, set[int]] = defaultdict(set)
        for spelling in sorted(spellings, key=lambda spelling: -len(spellings[spelling])):
            phrase, backward = x_first(spelling)
            phrases.setdefault(key := phrase_key(phrase), phrase)
            found[key].update(at + backward * len(self._seen) for at in spellings[spelling])
        keys = sorted(found, key=lambda key: -len(found[key]))
        sightings = np.array([sighting for key in keys for sighting in sorted(found[key])], np.int64)
        bounds = np.cumsum([0, *(len(found[key]) for key in keys)])
        return Index(
            [phrases[key] for key in keys], {key: number for number, key in enumerate(keys)}, sightings, bounds
        )
