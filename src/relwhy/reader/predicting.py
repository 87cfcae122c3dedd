"""From mentions to predictions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from relwhy.labels import triple_of
from relwhy.reader import selection
from relwhy.reader.arrays import Floats
from relwhy.reader.columns import Columns, is_flipped
from relwhy.reader.passages import Pair, given_words, pairs_of
from relwhy.reader.reading import Passes
from relwhy.reader.tokens import Range
from relwhy.records import Mention, Prediction, Span

HOPELESS = 0.01  # The sentence's chance of any relation below which no rationale can change the outcome in practice.

Retry = tuple[int, Pair, list[Range]]  # A prediction's position, its pair, and other words to read.


class Predictor:
    """Each method takes a chunk of mentions and returns their predictions by position."""

    def __init__(self, passes: Passes, max_words: int) -> None:
        self.passes = passes
        self.config = passes.vocabulary.config
        self.columns = Columns(self.config)
        self.max_words = max_words

    def __call__(self, mentions: Sequence[Mention], *, scores: bool, prune: bool) -> dict[int, Prediction]:
        given = {number: mention for number, mention in enumerate(mentions) if mention.rationale is not None}
        free = {number: mention for number, mention in enumerate(mentions) if mention.rationale is None}
        return (self._given(given, scores) if given else {}) | (self._free(free, scores, prune) if free else {})

    def _given(self, mentions: dict[int, Mention], scores: bool) -> dict[int, Prediction]:
        words = [given_words(mention) for mention in mentions.values()]
        logits = self.passes.rationales(pairs_of(mentions.values(), self.passes.vocabulary), words).logits
        alone = self.config.alone(logits, logits)
        return self._build(mentions, alone, alone, words, scores)

    def _free(self, mentions: dict[int, Mention], scores: bool, prune: bool) -> dict[int, Prediction]:
        pair_of = dict(zip(mentions, pairs_of(mentions.values(), self.passes.vocabulary), strict=True))
        pairs = list(dict.fromkeys(pair_of.values()))
        (sentence, _), words, candidates = self.passes.sentences(pairs, self.max_words)
        kept = self._hopeful(sentence) if prune else list(range(len(pairs)))
        if not kept:
            return {}
        rationale = self.passes.rationales([pairs[row] for row in kept], [words[row] for row in kept]).logits
        both, alone = self.config.both(sentence[kept], rationale), self.config.alone(rationale, rationale)
        places = {pairs[row]: place for place, row in enumerate(kept)}
        mentions = {number: mention for number, mention in mentions.items() if pair_of[number] in places}
        rows = [places[pair_of[number]] for number in mentions]
        found = self._build(mentions, both[rows], alone[rows], [words[kept[row]] for row in rows], scores)
        retries = [
            (number, pair_of[number], other)
            for (number, prediction), row in zip(found.items(), rows, strict=True)
            if not prediction.sufficient and (prediction.facts or not prune)
            for other in selection.alternatives(pair_of[number], words[kept[row]], candidates[kept[row]])
            if other or not prediction.facts  # A relation keeps a reason.
        ]
        return found | (self._second_look(mentions, found, retries) if retries else {})

    def _hopeful(self, sentence: Floats) -> list[int]:
        if self.columns.none is None:
            return list(range(len(sentence)))
        logits = self.config.both(sentence, sentence)
        rows: list[int] = np.flatnonzero(logits[:, 1:].max(axis=1) - logits[:, 0] > np.log(HOPELESS)).tolist()
        return rows

    def _second_look(
        self, mentions: dict[int, Mention], found: dict[int, Prediction], retries: list[Retry]
    ) -> dict[int, Prediction]:
        """The predictions for which other words suffice, with the best such words.

        Words that were sought to fit a label are no fresh evidence for it, so its confidence stays as it was.
        """
        numbers, pairs, sets = zip(*retries, strict=True)
        logits = self.passes.rationales(pairs, sets).logits
        flipped = [is_flipped(mentions[number]) for number in numbers]
        chances = self.columns.probabilities(self.config.alone(logits, logits), flipped)
        enough = []
        for (number, pair, words), row in zip(retries, chances, strict=True):
            if (label := self.columns.labels.index(found[number].label)) in self.columns.decide(row):
                enough.append((np.log(row[label]) - selection.cost(pair, words), number, words))
        best = {number: words for _, number, words in sorted(enough)}
        return {n: replace(found[n], rationale=spans(found[n].text, best[n]), sufficient=True) for n in best}

    def _build(
        self, mentions: dict[int, Mention], both: Floats, alone: Floats, words: list[list[Range]], scores: bool
    ) -> dict[int, Prediction]:
        flipped = [is_flipped(mention) for mention in mentions.values()]
        chances, chances_alone = (self.columns.probabilities(logits, flipped) for logits in (both, alone))
        labels, predictions = self.columns.labels, {}
        for (number, m), row, row_alone, ranges in zip(mentions.items(), chances, chances_alone, words, strict=True):
            held = {label: round(float(row[label]), 6) for label in self.columns.decide(row)}
            best = next(iter(held))
            predictions[number] = Prediction(
                id=m.id,
                text=m.text,
                head=m.head,
                tail=m.tail,
                label=labels[best],
                confidence=held[best],
                rationale=spans(m.text, ranges),
                sufficient=best in self.columns.decide(row_alone),
                facts=tuple(triple_of(labels[x], m.head, m.tail, p) for x, p in held.items() if x != self.columns.none),
                scores=dict(zip(labels, row.astype(float).round(6).tolist(), strict=True)) if scores else None,
            )
        return predictions


def spans(text: str, ranges: Sequence[Range]) -> tuple[Span, ...]:
    return tuple(Span(start, end, text[start:end]) for start, end in ranges)
