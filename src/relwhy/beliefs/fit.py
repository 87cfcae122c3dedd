"""Learning beliefs about a table, and bringing them up to date."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from relwhy.beliefs import saving
from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.encoder import Progress
from relwhy.beliefs.guidance import Guidance
from relwhy.beliefs.questions import Verdict
from relwhy.beliefs.reading import Reading, default_reading, factorised_reading, read_table
from relwhy.beliefs.scores import Scores
from relwhy.beliefs.table import Table, pair_named
from relwhy.beliefs.view import View
from relwhy.logic import BELIEVED, Column, RuleSet
from relwhy.logic.pairs import Ints, flip, locate
from relwhy.records import Status

STATUSES: tuple[Status, ...] = ("inferred", "stated", "given", "confirmed")
ABOUT = 0.1  # A denied sentence that would have given this much belief is about the fact.


def learn(
    table: Table,
    rules: RuleSet,
    verdicts: Iterable[Verdict] = (),
    cache: Path | None = None,
    model: str = "default",
    progress: Progress | None = None,
) -> "Beliefs":
    """Fit the "default" model or "factorisation". The file `cache` keeps the encoder's vectors between fits."""
    fit = {"default": default_reading, "factorisation": factorised_reading}[model]
    return Beliefs(fit(Corpus(table, cache, progress=progress), Guidance(table, rules, verdicts)))


class Beliefs:
    """A fit, which never changes. `scores[i, j]` is the belief in `relations[j]` for the pair `rows[i]`."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.table, self.rules = reading.corpus.table, reading.guidance.rules
        self.entities, self.relations = reading.scores.entities, list(reading.scores.relations)
        self.rows, self.scores = reading.scores.rows, reading.scores.values.T
        self._statuses: dict[str, NDArray[np.int8]] = {}

    def updated(self, verdicts: Iterable[Verdict], rules: RuleSet | None = None) -> "Beliefs":
        """The fit for all of these verdicts, whichever this one saw. No text is read again."""
        stated = self.reading.guidance.stated if rules is None else rules
        fit = factorised_reading if self.reading.factorised else default_reading
        return Beliefs(fit(self.reading.corpus, Guidance(self.table, stated, verdicts)))

    def extended(self, table: Table, cache: Path | None = None) -> "Beliefs":
        """The same model's beliefs about another table. Only new text is read."""
        corpus, guidance, model = self.reading.corpus, self.reading.guidance, self.reading.model
        space = corpus.space if model else None
        return Beliefs(
            read_table(
                Corpus(table, cache or corpus.cache, space),
                Guidance(table, guidance.stated, guidance.verdicts),
                model,
                self.reading.derived,
                self.reading.factorised,
            )
        )

    def save(self, folder: Path) -> None:
        saving.write(self.reading, folder)

    @classmethod
    def load(cls, folder: Path, table: Table, rules: RuleSet, cache: Path | None = None) -> "Beliefs":
        """The fit that was saved with these rules, extended if the table has changed since."""
        return cls(saving.read(folder, table, rules, cache))

    def row(self, x: str, y: str) -> int | None:
        return next((row for row in locate(self.rows, pair_named(self.entities, x, y)).tolist() if row >= 0), None)

    def belief(self, relation: str, x: str, y: str) -> float:
        return float(self.reading.scores.holds(Column(relation), pair_named(self.entities, x, y)).sum())

    def support(self, relation: str, x: str, y: str) -> dict[int, float]:
        """What each of the pair's sentences gives the fact by itself, by the observation's position."""
        if relation not in self.relations:
            return {}
        sightings, _ = self.table.sightings(pair_named(self.entities, x, y))
        given = self.reading.sentences[self.relations.index(relation)]
        beliefs = given[sightings]
        if relation in self.rules.symmetric:
            beliefs = np.maximum(beliefs, given[self.table.mirror(sightings)])
        return {
            self.table.position(at): belief
            for at, belief in zip(sightings.tolist(), beliefs.tolist(), strict=True)
            if belief > 0
        }

    def doubts(self, relation: str, x: str, y: str) -> list[int]:
        """The positions of the pair's denied and hedged sentences that speak of this relation."""
        sightings, _ = self.table.sightings(pair_named(self.entities, x, y))
        sightings = sightings[~self.table.asserted[sightings]]
        if relation not in self.relations or not len(sightings):
            return []
        orders = (sightings, self.table.mirror(sightings)) if relation in self.rules.symmetric else (sightings,)
        beliefs = self.reading.doubted[self.relations.index(relation), np.searchsorted(self._unasserted, orders)]
        return [self.table.position(sighting) for sighting in sightings[beliefs.max(axis=0) >= ABOUT]]

    def status(self, relation: str, x: str, y: str) -> Status:
        row = self.row(x, y)
        return "inferred" if row is None or relation not in self.relations else STATUSES[self.statuses(relation)[row]]

    def statuses(self, relation: str) -> NDArray[np.int8]:
        """For each row, the place of its status in STATUSES."""
        if relation not in self._statuses:
            guidance, column = self.reading.guidance, self.relations.index(relation)
            stated = Scores.pooled(guidance, [relation], self.reading.sentences[column : column + 1])
            judged = np.array([self.entities.pair(*pair) for pair in guidance.facts.get(relation, ())], np.int64)
            orders = (self.rows, flip(self.rows)) if relation in guidance.symmetric else (self.rows,)
            support = np.max([stated.holds(Column(relation), rows) for rows in orders], axis=0)
            told = self.view.told.holds(Column(relation), self.rows) > BELIEVED
            answered = np.isin(orders, judged).any(axis=0)
            enough = (support > 0) & (support >= np.minimum(BELIEVED, self.scores[:, column] - 0.01))
            self._statuses[relation] = np.where(told, 2 + answered, enough).astype(np.int8)
        return self._statuses[relation]

    @cached_property
    def _unasserted(self) -> Ints:
        return np.flatnonzero(~self.table.asserted)

    @cached_property
    def view(self) -> View:
        return View(self.reading)
