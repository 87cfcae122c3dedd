"""Scoring a reader's labels and rationales on labelled mentions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import TYPE_CHECKING

from relwhy.errors import InputError
from relwhy.labels import NO_RELATION, labels_of, split_label
from relwhy.reader.passages import given_words
from relwhy.reader.scoring import Claim, Score, calibration_error, claims_of, score
from relwhy.records import Mention, Prediction

if TYPE_CHECKING:
    from relwhy.reader.reader import Reader

COMMONEST = 10
PROBED = 1000  # Predictions that are read again with their rationale erased.


@dataclass(frozen=True)
class Confusion:
    true: str
    predicted: str
    count: int


@dataclass(frozen=True)
class RationaleMeasures:
    length: float  # Words, on average.
    empty: float  # Shares from 0 to 1, like the rest.
    sufficiency: float  # Labels that the entities and the rationale give alone.
    entities_alone: float  # Labels that the entities give with no words.
    comprehensiveness: float | None  # The fall in a relation's probability when its rationale is erased.
    overlap: Score | None  # With the data's own rationales, word by word, from 0 to 100.
    commonest: dict[str, dict[str, int]]  # For each relation.


@dataclass(frozen=True)
class Evaluation:
    macro_f1: float
    micro_f1: float
    precision: float
    recall: float
    accuracy: float
    calibration_error: float
    mentions: int
    relations: dict[str, Score]
    confusions: list[Confusion]
    unseen_relations: list[str]  # In the data but not in the model; they count as missed.
    rationale: RationaleMeasures


def evaluate(reader: "Reader", mentions: Sequence[Mention], progress: Callable[[int, int], None] | None) -> Evaluation:
    mentions = [mention for mention in mentions if mention.label is not None]
    if not mentions:
        raise InputError("The data has no labels to score against. Give labelled data, or use `relwhy predict`.")
    hidden = [replace(mention, label=None, rationale=None) for mention in mentions]
    predictions = []
    for prediction in reader.predict_all(hidden):
        predictions.append(prediction)
        if progress:
            progress(len(predictions), len(hidden))

    nones = (reader.none_label, labels_of(mentions)[1])
    scores = score(*claims(mentions, predictions, nones))
    pairs = list(zip(mentions, predictions, strict=True))
    right = [is_right(mention, prediction, nones) for mention, prediction in pairs]
    wrong = Counter(
        (", ".join(mention.labels) or NO_RELATION, prediction.label)
        for (mention, prediction), good in zip(pairs, right, strict=True)
        if not good
    )
    return Evaluation(
        macro_f1=scores.macro_f1,
        micro_f1=scores.micro.f1,
        precision=scores.micro.precision,
        recall=scores.micro.recall,
        accuracy=100 * fmean(right),
        calibration_error=calibration_error([prediction.confidence for prediction in predictions], right),
        mentions=len(mentions),
        relations=scores.relations,
        confusions=[Confusion(*labels, count) for labels, count in wrong.most_common(COMMONEST)],
        unseen_relations=sorted(scores.relations.keys() - set(reader.relations)),
        rationale=measure_rationales(reader, pairs),
    )


def is_right(mention: Mention, prediction: Prediction, nones: Sequence[str | None]) -> bool:
    true, found = claims_of(0, mention.labels, nones), claims_of(0, [prediction.label], nones)
    return found <= true if found else not true


def claims(
    mentions: Sequence[Mention], predictions: Sequence[Prediction], nones: Sequence[str | None]
) -> tuple[set[Claim], set[Claim]]:
    """The true claims and the predicted ones. Documents whose entities have ids are scored by fact, not by mention."""
    true: set[Claim] = set()
    found: set[Claim] = set()
    for number, (mention, prediction) in enumerate(zip(mentions, predictions, strict=True)):
        by_fact = mention.entities and mention.head.id and mention.tail.id
        key = (mention.head.id, mention.tail.id) if by_fact else number
        true |= claims_of(key, mention.labels, nones)
        found |= claims_of(key, [prediction.label], nones)
        found |= {(f.relation, (key, f.subject != mention.head.identity)) for f in prediction.facts[1:]}
    return true, found


def measure_rationales(reader: "Reader", pairs: Sequence[tuple[Mention, Prediction]]) -> RationaleMeasures:
    """Where the data is documents, nearly every pair has no relation, so only the others are measured."""
    labelled = [(mention, prediction) for mention, prediction in pairs if mention.rationale is not None]
    true: set[Claim] = {("", (i, word)) for i, (mention, _) in enumerate(labelled) for word in given_words(mention)}
    found: set[Claim] = {("", (i, (s.start, s.end))) for i, (_, p) in enumerate(labelled) for s in p.rationale}

    pairs = [
        (mention, prediction) for mention, prediction in pairs if prediction.facts or not mention.entities
    ] or pairs
    bare = reader.predict_all(replace(mention, rationale=()) for mention, _ in pairs)
    explained = [(mention, prediction) for mention, prediction in pairs if prediction.facts and prediction.rationale]
    probed = explained[:: len(explained) // PROBED + 1]
    erased = reader.predict_all((erase(*pair) for pair in probed), scores=True)
    falls = [p.confidence - (after.scores or {})[p.label] for (_, p), after in zip(probed, erased, strict=True)]
    return RationaleMeasures(
        length=fmean(len(prediction.rationale) for _, prediction in pairs),
        empty=fmean(not prediction.rationale for _, prediction in pairs),
        sufficiency=fmean(prediction.sufficient for _, prediction in pairs),
        entities_alone=fmean(p.label == alone.label for (_, p), alone in zip(pairs, bare, strict=True)),
        comprehensiveness=fmean(falls) if falls else None,
        overlap=score(true, found).micro if labelled else None,
        commonest=commonest_rationales(prediction for _, prediction in explained),
    )


def erase(mention: Mention, prediction: Prediction) -> Mention:
    text = mention.text
    for word in prediction.rationale:
        text = text[: word.start] + " " * (word.end - word.start) + text[word.end :]
    return replace(mention, text=text, rationale=None)


def commonest_rationales(predictions: Iterable[Prediction]) -> dict[str, dict[str, int]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for prediction in predictions:
        counts[split_label(prediction.label)[0]][" ".join(word.text.lower() for word in prediction.rationale)] += 1
    return {relation: dict(counts[relation].most_common(COMMONEST)) for relation in sorted(counts)}
