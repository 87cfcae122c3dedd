"""The two passes over a pair: the sentence, then the entities and the chosen words alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from relwhy.reader import selection
from relwhy.reader.arrays import Floats
from relwhy.reader.engine import Engine
from relwhy.reader.memory import BORROW_FROM, Memory, borrow_words
from relwhy.reader.passages import Pair
from relwhy.reader.tokens import Range, Vocabulary
from relwhy.records import Mention


class Reading(NamedTuple):
    """One part of the Encoder on some pairs."""

    logits: Floats  # [pairs, columns]
    features: Floats  # What the logits were computed from.


class Glance(NamedTuple):
    """The first pass over some pairs."""

    reading: Reading
    chosen: list[list[Range]]  # The Selector's words.
    candidates: list[list[Range]]  # The Generator's, best first.


@dataclass(frozen=True)
class Passes:
    engine: Engine
    vocabulary: Vocabulary
    memories: dict[str, Memory] = field(default_factory=dict)
    corrections: Sequence[Mention] = ()

    def sentences(self, pairs: Sequence[Pair], max_words: int) -> Glance:
        logits, features, scores, gains = zip(*self._run_passages(pairs), strict=True)
        reading = Reading(np.array(logits), np.array(features))
        ranked = [selection.rank(p, row, max_words) for p, row in zip(pairs, scores, strict=True)]
        chosen = [selection.select(words, row) for words, row in zip(ranked, gains, strict=True)]
        if self.memories:
            corrected, near = self.memories["sentence"](*reading)
            reading = reading._replace(logits=corrected)
            for number in np.flatnonzero(near.max(axis=1) >= BORROW_FROM).tolist():
                borrowed = borrow_words(pairs[number], self.corrections[near[number].argmax()])
                chosen[number] = chosen[number] if borrowed is None else borrowed[:max_words]
        candidates = [[pair.passage.words[word] for word in words] for pair, words in zip(pairs, ranked, strict=True)]
        return Glance(reading, [pair.ranges(words) for pair, words in zip(pairs, chosen, strict=True)], candidates)

    def rationales(self, pairs: Sequence[Pair], words: Sequence[Sequence[Range]]) -> Reading:
        """The rationale's part of the logits."""
        inputs = (pair.alone(chosen, self.vocabulary) for pair, chosen in zip(pairs, words, strict=True))
        logits, features = zip(*self.engine("rationale", [(row, [bounds]) for row, bounds in inputs]), strict=True)
        reading = Reading(np.concatenate(logits), np.concatenate(features))
        return reading._replace(logits=self.memories["rationale"](*reading)[0]) if self.memories else reading

    def _run_passages(self, pairs: Sequence[Pair]) -> list[tuple[Floats, ...]]:
        by_passage = defaultdict(list)
        for pair in dict.fromkeys(pairs):
            by_passage[pair.passage].append(pair)
        rows = [(passage.tokens, [pair.bounds for pair in group]) for passage, group in by_passage.items()]
        results = {
            pair: tuple(output[number] for output in outputs)
            for group, outputs in zip(by_passage.values(), self.engine("sentence", rows), strict=True)
            for number, pair in enumerate(group)
        }
        return [results[pair] for pair in pairs]
