"""What the rules, the answers and the reader say about a corpus's sentences, before and after the model reads them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.encoder import Flags, Vectors
from relwhy.beliefs.guidance import FIRM, Guidance, Reason, is_text
from relwhy.beliefs.lessons import HEARSAY, Lesson, distant, judgement
from relwhy.beliefs.paraphrases import implied
from relwhy.beliefs.table import pair_named
from relwhy.beliefs.type_check import TypeCheck
from relwhy.logic import BELIEVED, Floats
from relwhy.logic.pairs import Ints, locate
from relwhy.text.paths import path_phrase
from relwhy.text.phrases import swap

UNCLAIMED = -2.0  # The reader knows the relation, and did not see it.
FEW = 3  # An answer on more patterns than this is too loose to carry to each one's paraphrases.
LABELLED = 0.99
OPPOSITE = 0.3  # What is left of the belief in a sentence that a rule reads the other way, or that says the opposite.


class Hints(NamedTuple):
    """The beliefs that the reader gives, and that the paraphrases of reasons do, with a row for each relation."""

    claimed: Vectors
    paraphrased: Vectors


class Evidence:
    """`literal` evidence does without the encoder, and so without paraphrases and guesses at types."""

    def __init__(self, corpus: Corpus, guidance: Guidance, reasons: Sequence[Reason], literal: bool = False) -> None:
        self.corpus, self.table, self.guidance, self._literal = corpus, corpus.table, guidance, literal
        self.types = TypeCheck(corpus, guidance.declarations, guessing=not literal)
        self.reasons = [
            (reason.conclusion.name, reason, self._either_way(reason.conclusion.name, guidance.sightings(reason)))
            for reason in reasons
            if reason.weight and not is_text(reason.conclusion)
        ]
        self._binding = [(relation, reason, sightings) for relation, reason, sightings in self.reasons if reason.binds]

    def symmetric(self, relations: Sequence[str]) -> Flags:
        return np.array([relation in self.guidance.symmetric for relation in relations], bool)

    def base(self, relations: Sequence[str], sightings: Ints) -> Vectors:
        """The logits of the relations before any word is read."""
        logits = np.array([self.types.logits(relation, sightings, self._wrong_tag) for relation in relations])
        logits[[relation in self.table.claims for relation in relations]] += UNCLAIMED
        return np.asarray(logits + self.corpus.plausibility.closeness[sightings])

    def hints(self, relations: Sequence[str], sightings: Ints) -> Hints:
        kinds = self._claimed, self._paraphrased
        return Hints(*(np.array([rows[relation][sightings] for relation in relations]) for rows in kinds))

    def lessons(self) -> Iterator[Lesson]:
        table = self.table
        for relation, reason, sightings in self.reasons:
            fitting = self.types.possible(relation, sightings)
            fitting = fitting[table.absences[fitting] < 1] if relation in table.known else fitting
            yield judgement(relation, fitting, reason.share, reason.weight)
            if reason.share >= FIRM:
                yield from distant(table, relation, np.unique(table.pair_of[fitting]), HEARSAY, besides=fitting)
        for relation, pairs in table.known.items():
            for lesson in distant(table, relation, pairs, 1.0):
                yield lesson._replace(sightings=self._either_way(relation, lesson.sightings))
        for relation, facts in self.guidance.facts.items():
            for (x, y), (grade, weight) in facts.items():
                sightings = table.sightings(pair_named(table.entities, x, y))[0]
                yield judgement(
                    relation, self._either_way(relation, sightings[table.asserted[sightings]]), grade, weight
                )

    def check_guesses(self, rows: dict[str, Vectors], doubt: float) -> None:
        """Rules show only what is true, so a sentence that merely looks like theirs is doubted until answers agree.

        A guess falls back towards the reader's belief or, where the reader lacks the relation, towards even odds.
        """
        yeses = Counter(relation for relation, reason, _ in self.reasons if reason.answered and reason.share > BELIEVED)
        for relation, facts in self.guidance.facts.items():
            yeses[relation] += sum(grade > BELIEVED for grade, _ in facts.values())
        for relation in set(self.guidance.relations) - self.table.known.keys():
            least = 0 if relation in self.table.claims else BELIEVED
            hinted = np.maximum(self._claimed[relation], self._paraphrased[relation]).clip(min=least)
            rows[relation] -= doubt / (1 + yeses[relation]) * (rows[relation] - hinted).clip(min=0)

    def check_types(self, rows: dict[str, Vectors]) -> None:
        """Sentences of the wrong types keep their order, and stay unbelieved."""
        for relation, declared in self.guidance.declarations.items():
            if declared.types:
                rows[relation] /= 1 + rows[relation] * (1 / self.types.ceilings(relation, slice(None)) - 1)

    def check_opposites(self, rows: dict[str, Vectors]) -> None:
        """With "X married Y" for a reason, "X divorced Y" is none. Known facts can show the model otherwise."""
        phrases: dict[str, list[str]] = defaultdict(list)
        for relation, reason, _ in () if self._literal else self._binding:
            phrases[relation] += _phrases(reason)
        for relation in phrases.keys() - self.table.known.keys():
            rows[relation][self._either_way(relation, self.corpus.opposites(phrases[relation]))] *= OPPOSITE

    def deny(self, rows: dict[str, Vectors]) -> None:
        """A no takes away what the model or the reader saw in those sentences, and most of it in their paraphrases."""
        for relation, reason, sightings in self.reasons:
            if reason.answered and reason.share <= 1 - FIRM:
                denial = reason.weight * (0.95 - reason.share)
                for near, similarity in self._paraphrases(reason):
                    rows[relation][near] *= 1 - denial * implied(similarity)
                rows[relation][sightings] *= 1 - denial

    def affirm(self, rows: dict[str, Vectors]) -> None:
        """A rule holds whatever else was denied, and the model only orders its sentences. Labels come last."""
        for relation, reason, sightings in self._binding:
            if relation not in self.guidance.symmetric and reason.share >= FIRM:
                rows[relation][self.table.mirror(sightings)] *= OPPOSITE
        for relation, reason, sightings in self._binding:
            # A question names the types, so its answer says nothing of other pairs.
            typed = (
                self.types.fits(relation)[sightings] if reason.answered else self.types.ceilings(relation, sightings)
            )
            floor = self._firmness(reason, sightings) * typed
            own = rows[relation][sightings]
            rows[relation][sightings] = np.maximum(own, floor * (0.9 + 0.09 * own))
        for relation, row in rows.items():
            row[self.table.corrected] = 0
            row[self.table.labels.get(relation, [])] = LABELLED

    def _firmness(self, reason: Reason, sightings: Ints) -> float:
        """A rule that known facts often contradict gives way to the model."""
        firmness = reason.share * (0.5 + reason.weight / 2)
        if (known := self.table.known.get(reason.conclusion.name)) is None:
            return firmness
        right = locate(known, self.table.pair_of[sightings]) >= 0
        wrong = float(self.table.absences[sightings[~right]].sum())
        return float(firmness * (right.sum() + 10) / (right.sum() + 10 + 4 * wrong))

    def _either_way(self, relation: str, sightings: Ints) -> Ints:
        return np.union1d(sightings, self.table.mirror(sightings)) if relation in self.guidance.symmetric else sightings

    def _paraphrases(self, reason: Reason) -> Iterator[tuple[Ints, Floats]]:
        for near, similarity in map(self.corpus.paraphrases, () if self._literal else _phrases(reason)):
            yield near, similarity
            if reason.conclusion.name in self.guidance.symmetric:
                yield self.table.mirror(near), similarity

    @cached_property
    def _wrong_tag(self) -> float:
        return self.types.wrong_tag((name, found) for name, reason, found in self._binding if not reason.answered)

    @cached_property
    def _claimed(self) -> dict[str, Vectors]:
        rows = self._blank_rows()
        for relation in self.table.claims.keys() & self.guidance.relations:
            sightings, confidences = self.table.claims[relation]
            rows[relation][sightings] = confidences
        return rows

    @cached_property
    def _paraphrased(self) -> dict[str, Vectors]:
        rows = self._blank_rows()
        for relation, reason, _ in self._binding:
            row = rows[relation]
            for near, similarity in self._paraphrases(reason):
                row[near] = np.maximum(row[near], reason.share * implied(similarity) * self.types.fits(relation)[near])
        # A reason's own sentences get none: with it they would look known already, and teach nothing.
        for relation, _, sightings in self._binding:
            rows[relation][sightings] = 0
        return rows

    def _blank_rows(self) -> dict[str, Vectors]:
        return defaultdict(lambda: np.zeros(2 * len(self.table), np.float32))


def _phrases(reason: Reason) -> Iterator[str]:
    """Those whose paraphrases count, each with the conclusion's subject as X."""
    for column, backward in () if reason.answered and len(reason.premises) > FEW else reason.premises:
        phrase = column.name if column.phrase else path_phrase(column.name)
        yield swap(phrase) if backward else phrase
