"""What the rules, the answers and the reader say about a corpus's sentences, before and after the model reads them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.descent import sigmoid
from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.guidance import Guidance, Reason
from relwhy.beliefs.lessons import HEARSAY, Lesson, distant, judgement
from relwhy.beliefs.table import pair_named
from relwhy.logic import Floats
from relwhy.logic.pairs import Ints, locate

MISTYPED = 0.3  # What is left of a rule's or the reader's belief where the types are wrong.
UNCLAIMED = -2.0  # The reader knows the relation, and did not see it.
PARAPHRASE = 0.8
FIRM = 0.7


class Evidence:
    def __init__(self, corpus: Corpus, guidance: Guidance, reasons: Sequence[Reason], paraphrased: bool = True) -> None:
        self._paraphrased = paraphrased
        self.corpus, self.table, self.guidance = corpus, corpus.table, guidance
        self.reasons = [
            (reason, self._either_way(reason.conclusion.name, guidance.sightings(reason)))
            for reason in reasons
            if not guidance.is_text(reason.conclusion)
        ]

    def symmetric(self, relations: Sequence[str]) -> Floats:
        return np.array([relation in self.guidance.symmetric for relation in relations], bool)

    def fits(self, relation: str) -> Floats:
        return self.corpus.plausibility.fits(self.guidance.declarations.get(relation))

    def base(self, relations: Sequence[str], sightings: Ints | slice) -> Vectors:
        logits = self.corpus.plausibility.logits([self.fits(relation) for relation in relations], sightings)
        logits[[relation in self.table.claims for relation in relations]] += UNCLAIMED
        return logits

    def hints(self, relations: Sequence[str], sightings: Ints | slice) -> Vectors:
        return np.array([self._hints[relation][sightings] for relation in relations])

    def lessons(self) -> Iterator[Lesson]:
        table = self.table
        for reason, sightings in self.reasons:
            relation = reason.conclusion.name
            fitting = sightings[self.fits(relation)[sightings]]
            if relation in table.known:
                fitting = fitting[table.absences[fitting] < 1]
            yield judgement(relation, fitting, reason.share, reason.weight)
            if reason.share >= FIRM:
                others = np.setdiff1d(table.sightings(np.unique(table.pair_of[fitting]))[0], fitting)
                yield Lesson(
                    relation, others[table.asserted[others]][:200], 0.75, HEARSAY * reason.weight, distant=True
                )
        for relation, pairs in table.known.items():
            for lesson in distant(table, relation, pairs, 1.0):
                yield lesson._replace(sightings=self._either_way(relation, lesson.sightings))
        for relation, facts in self.guidance.facts.items():
            for (x, y), (grade, weight) in facts.items():
                sightings = table.sightings(pair_named(table.entities, x, y))[0]
                sightings = self._either_way(relation, sightings[table.asserted[sightings]])
                yield judgement(relation, sightings, grade, weight)

    def apply(self, relations: Sequence[str], read: Vectors) -> None:
        """Hold the model's reading to what was said: first each no, and then each yes, which is other evidence."""
        rows = dict(zip(relations, read, strict=True))
        read *= self.table.asserted
        for reason, sightings in self.reasons:
            if reason.share < 0.5:
                row = rows[reason.conclusion.name]
                cap = 1 - reason.weight * (0.97 - 2 * reason.share)
                if self._paraphrased and reason.answered and reason.share < 1 - FIRM:
                    for near, similarity in self._paraphrases(reason):
                        row[near] *= 1 - (1 - cap) * sigmoid(30 * (similarity - 0.8))
                row[sightings] = np.minimum(row[sightings], cap * (0.5 + 0.5 * row[sightings]))
        for reason, sightings in self.reasons:
            if reason.share > 0.5 or (reason.share > 0 and not reason.answered):
                relation = reason.conclusion.name
                floor = self._firmness(reason, sightings) * np.where(self.fits(relation)[sightings], 1, MISTYPED)
                own = rows[relation][sightings]
                rows[relation][sightings] = np.maximum(own, floor * (0.9 + 0.09 * own))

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
        phrases = [(column.name, backward) for column, backward in reason.premises if column.phrase]
        found = self.corpus.paraphrases(phrase for phrase, _ in phrases)
        symmetric = reason.conclusion.name in self.guidance.symmetric
        for (_, backward), (near, similarity) in zip(phrases, found, strict=True):
            for turned in (False, True) if symmetric else (backward,):
                yield self.table.mirror(near) if turned else near, similarity

    @cached_property
    def _hints(self) -> dict[str, Vectors]:
        """For each relation and sighting, the belief that the reader gives, or a near paraphrase of a reason."""
        hints: dict[str, Vectors] = defaultdict(lambda: np.zeros(2 * len(self.table), np.float32))
        self.corpus.paraphrases(
            column.name for reason, _ in self.reasons for column, _ in reason.premises if column.phrase
        )
        for reason, _ in self.reasons:
            row = hints[reason.conclusion.name]
            for near, similarity in self._paraphrases(reason) if reason.share >= FIRM else ():
                row[near] = np.maximum(row[near], PARAPHRASE * reason.share * sigmoid(30 * (similarity - 0.83)))
        for relation, (sightings, confidences) in self.table.claims.items():
            if relation in self.guidance.relations:
                hints[relation][sightings] = np.maximum(hints[relation][sightings], confidences)
        for relation, row in hints.items():
            row *= np.where(self.fits(relation), 1, MISTYPED) * self.table.asserted
        return hints
