"""A fit as explanations see it: `logic.Observer`, and the way from a column to its sentences."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from relwhy.beliefs.descent import sigmoid
from relwhy.beliefs.evidence import Evidence
from relwhy.beliefs.features import voice
from relwhy.beliefs.guidance import Guidance
from relwhy.beliefs.patterns import x_first
from relwhy.beliefs.reading import Reading, read_sentences
from relwhy.beliefs.table import Table, pair_named
from relwhy.extraction.observations import Observation
from relwhy.logic import BELIEVED, Cells, Column, Floats, Pairs, infer
from relwhy.logic.pairs import NO_PAIRS, Ints, locate, union
from relwhy.records import Entity, Mention, Span
from relwhy.text.phrases import phrase_key, swap, variables_in

NEAREST = 2  # Phrases of rules that are offered as a step between a pair's own patterns and its relations.


class View:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._scores, self._guidance = reading, reading.scores, reading.guidance
        self._corpus, self._table = reading.corpus, reading.corpus.table
        self.entities, self.rows = reading.scores.entities, reading.scores.rows
        self._imagined: dict[Column, Floats] = {}

    @cached_property
    def told(self) -> Cells:
        return self._scores.told()

    @cached_property
    def columns(self) -> Sequence[Column]:
        patterns = (Column(phrase, phrase=True) for phrase in self._table.patterns.phrases)
        return [*self._scores.numbers, *patterns]

    def holds(self, column: Column, pairs: Pairs) -> Floats:
        return (self._concluded if column in self._concluded.cells else self._scores).holds(column, pairs)

    def pairs(self, column: Column) -> Pairs:
        return (self._concluded if column in self._concluded.cells else self._scores).pairs(column)

    def observed(self, column: Column) -> Pairs:
        if self._guidance.is_text(column):
            return self._scores.pairs(column)
        told = self.told.pairs(column)
        return union([told[self.told.holds(column, told) > BELIEVED], self._table.pair_of[self._sightings(column)]])

    def nearby(self, pair: int) -> Sequence[Column]:
        """The pair's patterns, and the phrases of rules that its sentences say or come near to."""
        sightings = self._asserting(pair)
        shown = [
            column for column in self._guidance.searched if locate(self.observed(column), np.array([pair]))[0] >= 0
        ]
        found = {phrase_key(column.name): column for column in shown}
        for sighting in sightings.tolist():
            for pattern in self._table.seen[sighting % len(self._table)].patterns:
                pattern = swap(pattern) if sighting >= len(self._table) else pattern
                found.setdefault(phrase_key(pattern), Column(pattern, phrase=True))
        near = {column: self.given_any(sightings, column) for column in self._implying}
        best = [column for column in sorted(near, key=lambda column: -near[column])[:NEAREST] if near[column] >= 0.3]
        return list(dict.fromkeys([*found.values(), *best]))

    def given_any(self, sightings: Ints, conclusion: Column) -> float:
        patterns = [self._table.seen[at % len(self._table)].patterns[:1] for at in sightings.tolist()]
        own = [
            swap(p[0]) if at >= len(self._table) else p[0]
            for at, p in zip(sightings.tolist(), patterns, strict=True)
            if p
        ]
        return max((self._paraphrase(pattern, conclusion.name) for pattern in own[:20]), default=0.0)

    def given(self, premise: Column, conclusion: Column, pair: int | None = None) -> float:
        if conclusion.phrase:
            return self._paraphrase(premise.name, conclusion.name) if premise.phrase else 0.0
        row = self._scores.numbers.get(conclusion)
        if row is None or not (premise == conclusion or self._guidance.is_text(premise)):
            return 0.0
        if pair is None:
            return float(self._imagine(premise)[row]) if premise.phrase else 0.0
        if premise == conclusion and self.told.holds(premise, np.array([pair]))[0] > BELIEVED:
            return 1.0
        return min(0.998, float(self._reading.sentences[row, self._showing(premise, pair)].max(initial=0)))

    def showing(self, column: Column, x: str, y: str) -> list[tuple[int, bool, tuple[Span, ...]]]:
        """For each sentence that shows the column: its observation's position, if x is the tail, and the words."""
        found = []
        for pair in pair_named(self.entities, x, y).tolist():
            for sighting in self._showing(column, pair).tolist():
                backward = sighting >= len(self._table)
                found.append((self._table.position(sighting), backward, self.rationale(column, sighting)))
        return found

    def rationale(self, column: Column, sighting: int) -> tuple[Span, ...]:
        seen, backward = self._table.seen[sighting % len(self._table)], sighting >= len(self._table)
        if column.phrase:
            alone = Table([seen]).patterns.matches(column.name)
            return alone.get(int(backward), ())
        return next((c.rationale for c in seen.claims if (c.relation, c.reversed) == (column.name, backward)), ())

    def _asserting(self, pair: int) -> Ints:
        sightings, _ = self._table.sightings(np.array([pair]))
        return sightings[self._table.asserted[sightings]]

    def _sightings(self, column: Column) -> Ints:
        if self._guidance.is_text(column):
            return self._guidance.shown(column)
        return self._table.claims.get(column.name, (NO_PAIRS,))[0]

    def _showing(self, column: Column, pair: int) -> Ints:
        sightings = self._sightings(column)
        return sightings[self._table.pair_of[sightings] == pair]

    def _paraphrase(self, premise: str, conclusion: str) -> float:
        if voice(premise) != voice(conclusion):
            return 0.0
        first, second = self._corpus.vectors([x_first(premise)[0], x_first(conclusion)[0]])
        return 0.95 * float(sigmoid(15 * (first @ second - 0.75)))

    def _imagine(self, premise: Column) -> Floats:
        """The belief in each relation for a pair of which nothing is known but the bare phrase."""
        if premise not in self._imagined:
            text, reading = premise.name, self._reading
            ends = {found[0]: Entity(*found.span(), found[0]) for found in variables_in(text)}
            table = Table([Observation("", 0, Mention(text, ends["X"], ends["Y"]), patterns=(text,))])
            corpus = self._corpus.like(table)
            evidence = Evidence(
                corpus, Guidance(table, self._guidance.stated), [*self._guidance.reasons, *reading.derived]
            )
            self._imagined[premise] = read_sentences(corpus, evidence, reading.model, self._scores.relations)[:, 0]
        return self._imagined[premise]

    @cached_property
    def _implying(self) -> list[Column]:
        """The phrases from which the file's rules conclude a relation, either way round."""
        phrases = sorted(column.name for column in self._guidance.stated.columns if column.phrase)
        return [Column(spelled, phrase=True) for phrase in phrases for spelled in (phrase, swap(phrase))]

    @cached_property
    def _concluded(self) -> Cells:
        """The phrases that rules conclude."""
        formulae = self._guidance.formulae
        rules = tuple(rule for rule in formulae.rules if any(atom.column.phrase for atom in rule.concluded))
        found = infer(type(formulae)(rules), self._scores)
        return Cells(self.entities, {column: cells for column, cells in found.cells.items() if column.phrase})
