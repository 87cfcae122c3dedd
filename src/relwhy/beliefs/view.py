"""A fit as explanations see it: `logic.Observer`, and the way from a column to its sentences."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.evidence import FEW, Evidence
from relwhy.beliefs.guidance import Guidance, is_text
from relwhy.beliefs.paraphrases import Forms, implied, voice
from relwhy.beliefs.patterns import x_first
from relwhy.beliefs.reading import Reading, read_sentences
from relwhy.beliefs.table import Table, pair_named
from relwhy.beliefs.texts import bare
from relwhy.logic import BELIEVED, Cells, Column, Floats, Pairs, RuleSet, infer
from relwhy.logic.pairs import NO_PAIRS, Ints, locate, union
from relwhy.records import Span
from relwhy.text.matcher import Matcher
from relwhy.text.phrases import phrase_key, swap

COMMON, RECURRING = 500, 3  # The commonest patterns, if they recur so often, can be the middle of a chain.
NEAREST, LIKELY = 2, 0.3


class View:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._scores, self._guidance = reading, reading.scores, reading.guidance
        self._corpus, self._table = reading.corpus, reading.corpus.table
        self.entities, self.rows = reading.scores.entities, reading.scores.rows
        self._imagined: dict[Column, Floats] = {}
        self._observed: dict[Column, Pairs] = {}

    @cached_property
    def told(self) -> Cells:
        return self._scores.told()

    @cached_property
    def columns(self) -> Sequence[Column]:
        patterns = (Column(phrase, phrase=True) for phrase in self._table.patterns.index.phrases)
        return [*self._scores.numbers, *patterns]

    def prepare(self) -> None:
        """Work out what the first explanation or question about this table would otherwise wait for."""
        _ = self._well_known if self._reading.model else self._table.patterns.index

    def holds(self, column: Column, pairs: Pairs) -> Floats:
        return (self._concluded if column in self._concluded.cells else self._scores).holds(column, pairs)

    def pairs(self, column: Column) -> Pairs:
        return (self._concluded if column in self._concluded.cells else self._scores).pairs(column)

    def observed(self, column: Column) -> Pairs:
        if column not in self._observed:
            told = self.told.pairs(column)
            told = told[self.told.holds(column, told) > BELIEVED]
            self._observed[column] = union([told, self._table.pair_of[self.sightings(column)]])
        return self._observed[column]

    def typed(self, column: Column, pairs: Pairs) -> Pairs:
        sightings, which = self._table.sightings(pairs)
        fitting = which[self._reading.fits(column.name)[sightings]]
        return np.delete(pairs, np.setdiff1d(which, fitting))

    def nearby(self, pair: int) -> Sequence[Column]:
        """The pair's patterns, the rules' phrases that its sentences say, and the nearest of the well-known phrases."""
        pairs, found = np.array([pair]), {}
        sightings, _ = self._table.sightings(pairs)
        for column in self._guidance.phrases:
            if locate(self.observed(column), pairs)[0] >= 0:
                found[phrase_key(column.name)] = column
        for sighting in sightings[self._table.asserted[sightings]].tolist():
            seen, backward = self._table.observation(sighting)
            for pattern in map(swap, seen.patterns) if backward else seen.patterns:
                found.setdefault(phrase_key(pattern), Column(pattern, phrase=True))
        near = sorted(near for column in list(found.values())[:20] for near in self._nearest(column.name))
        others = dict.fromkeys(phrase for _, phrase in reversed(near) if phrase_key(phrase) not in found)
        return [*found.values(), *(Column(phrase, phrase=True) for phrase in list(others)[:NEAREST])]

    def given(self, premise: Column, conclusion: Column, pair: int | None = None) -> float:
        if conclusion.phrase:
            return self._paraphrase(premise.name, conclusion.name) if premise.phrase else 0.0
        row = self._scores.numbers.get(conclusion)
        if row is None or not (premise == conclusion or is_text(premise)):
            return 0.0
        if pair is None:
            return float(self._imagine(premise)[row]) if premise.phrase else 0.0
        if premise == conclusion and self.told.holds(premise, np.array([pair]))[0] > BELIEVED:
            return 1.0
        return min(0.998, float(self._reading.sentences[row, self._showing(premise, pair)].max(initial=0)))

    def showing(self, column: Column, x: str, y: str) -> list[tuple[int, bool, tuple[Span, ...]]]:
        """For each sentence that shows the column: its observation's position, if x is the tail, and the words."""
        return [
            (self._table.position(sighting), sighting >= len(self._table), self.rationale(column, sighting))
            for pair in pair_named(self.entities, x, y).tolist()
            for sighting in self._showing(column, pair).tolist()
        ]

    def rationale(self, column: Column, sighting: int) -> tuple[Span, ...]:
        seen, backward = self._table.observation(sighting)
        if column.phrase:
            found = Matcher([seen.mention], [seen.patterns]).find(column.name)
            return next((match.rationale for match in found if match.reversed == backward), ())
        return next((c.rationale for c in seen.claims if (c.relation, c.reversed) == (column.name, backward)), ())

    def sightings(self, column: Column) -> Ints:
        """The asserted ones that show a phrase, a path or a label of the reader."""
        if is_text(column):
            return self._guidance.shown(column)
        claimed = self._table.claims.get(column.name, (NO_PAIRS,))[0]
        return np.compress(self._table.asserted[claimed], claimed)

    def _showing(self, column: Column, pair: int) -> Ints:
        sightings = self.sightings(column)
        return np.compress(self._table.pair_of[sightings] == pair, sightings)

    def _nearest(self, phrase: str) -> list[tuple[float, str]]:
        phrases, vectors, forms = self._well_known
        beliefs = implied(vectors @ self._corpus.vectors([x_first(phrase)[0]])[0]) if phrases else np.zeros(0)
        likely = np.flatnonzero((beliefs >= LIKELY) & forms.comparable(phrase))
        near = ((float(beliefs[at]), phrases[at]) for at in likely)
        return [(belief, other if voice(other) == voice(phrase) else swap(other)) for belief, other in near]

    def _paraphrase(self, premise: str, conclusion: str) -> float:
        first, second = self._corpus.vectors([x_first(premise)[0], x_first(conclusion)[0]])
        comparable = voice(premise) == voice(conclusion) and Forms.of([premise]).comparable(conclusion)[0]
        return float(implied(first @ second)) if comparable else 0.0

    def _imagine(self, premise: Column) -> Floats:
        """The belief in each relation for a pair with nothing but the bare phrase, and its usual types."""
        if premise not in self._imagined:
            reading, key = self._reading, phrase_key(x_first(premise.name)[0])
            table = Table([bare(premise.name, *self._usual_types(premise))])
            reasons = [
                reason
                for reason in (*self._guidance.reasons, *reading.derived)
                if not reason.answered
                or len(reason.premises) <= FEW
                or any(phrase_key(c.name) == key for c, _ in reason.premises)
            ]
            corpus, guidance = self._corpus.like(table), Guidance(table, self._guidance.stated)
            evidence = Evidence(corpus, guidance, reasons, literal=not reading.model)
            self._imagined[premise] = read_sentences(evidence, reading.model, self._scores.relations)[0][:, 0]
        return self._imagined[premise]

    def _usual_types(self, column: Column) -> tuple[str | None, str | None]:
        counts: Counter[tuple[str | None, str | None]] = Counter()
        for sighting in self.sightings(column)[:50].tolist():
            seen, backward = self._table.observation(sighting)
            head, tail = seen.mention.head.type, seen.mention.tail.type
            counts[(tail, head) if backward else (head, tail)] += 1
        return counts.most_common(1)[0][0] if counts else (None, None)

    @cached_property
    def _well_known(self) -> tuple[list[str], Vectors, Forms]:
        patterns = self._table.patterns.index
        recurring = min(COMMON, int((np.diff(patterns.bounds) >= RECURRING).sum()))
        phrases = [x_first(column.name)[0] for column in self._guidance.phrases] + patterns.phrases[:recurring]
        phrases = list({phrase_key(phrase): phrase for phrase in reversed(phrases)}.values())
        return phrases, self._corpus.vectors(phrases), Forms.of(phrases)

    @cached_property
    def _concluded(self) -> Cells:
        """The phrases that rules conclude."""
        rules = (rule for rule in self._guidance.formulae.rules if any(atom.column.phrase for atom in rule.concluded))
        found = infer(RuleSet(tuple(rules)), self._scores)
        return Cells(self.entities, {column: cells for column, cells in found.cells.items() if column.phrase})
