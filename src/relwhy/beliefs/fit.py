"""Learning beliefs about a table, and bringing them up to date."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from relwhy.beliefs import saving
from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.encoder import Progress
from relwhy.beliefs.guidance import Guidance
from relwhy.beliefs.questions import Verdict
from relwhy.beliefs.reading import Reading, factorised_reading, fit_reading, read_table
from relwhy.beliefs.table import Table, pair_named
from relwhy.beliefs.view import View
from relwhy.logic import BELIEVED, Column, RuleSet
from relwhy.logic.pairs import locate
from relwhy.records import Status


def learn(
    table: Table,
    rules: RuleSet,
    verdicts: Iterable[Verdict] = (),
    cache: Path | None = None,
    model: str = "default",
    progress: Progress | None = None,
) -> "Beliefs":
    """Fit the "default" model or "factorisation". `cache` is a file that keeps the encoder's vectors from one fit to the next."""
    fit = {"default": fit_reading, "factorisation": factorised_reading}[model]
    return Beliefs(fit(Corpus(table, cache, progress=progress), Guidance(table, rules, verdicts)))


class Beliefs:
    """A fit, which never changes. `scores[i, j]` is the belief in `relations[j]` for the pair `rows[i]`."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.table, self.rules = reading.corpus.table, reading.guidance.rules
        self.entities, self.relations = reading.scores.entities, list(reading.scores.relations)
        self.rows, self.scores = reading.scores.rows, reading.scores.values.T

    def updated(self, verdicts: Iterable[Verdict], rules: RuleSet | None = None) -> "Beliefs":
        """The fit for all of these verdicts, whichever this one saw. No text is read again."""
        stated = self.reading.guidance.stated if rules is None else rules
        fit = factorised_reading if self.reading.factorised else fit_reading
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

    def status(self, relation: str, x: str, y: str) -> Status:
        pair = pair_named(self.entities, x, y)
        if self.view.told.holds(Column(relation), pair).sum() > BELIEVED:
            orders = [(x, y), (y, x)] if relation in self.rules.symmetric else [(x, y)]
            return (
                "confirmed"
                if any(order in self.reading.guidance.facts.get(relation, {}) for order in orders)
                else "given"
            )
        best = max(self.support(relation, x, y).values(), default=-1)
        return "stated" if best >= min(BELIEVED, self.belief(relation, x, y) - 0.01) else "inferred"

    @cached_property
    def view(self) -> View:
        return View(self.reading)
