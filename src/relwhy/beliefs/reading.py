"""From sentences to beliefs: the model reads each sentence, each pair takes its best, and the formulae follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.encoder import Flags, Vectors
from relwhy.beliefs.evidence import Evidence
from relwhy.beliefs.factorisation import factorise
from relwhy.beliefs.guidance import FIRM, Guidance, Reason
from relwhy.beliefs.lessons import HEARSAY, Lesson, distant
from relwhy.beliefs.regimes import regime
from relwhy.beliefs.scores import Scores
from relwhy.beliefs.sentence_model import SentenceModel, train
from relwhy.logic import BELIEVED, Column
from relwhy.logic.pairs import NO_PAIRS

LARGE = 20_000  # Observations.


@dataclass(frozen=True)
class Reading:
    """`sentences` has the belief in each relation at each sighting. A table without text has no `model`.

    `doubted` has what the denied and hedged sightings would give, were they asserted.
    `derived` are the reasons that follow from one phrase implying another.
    """

    corpus: Corpus
    guidance: Guidance
    model: SentenceModel | None
    derived: tuple[Reason, ...]
    sentences: Vectors
    doubted: Vectors
    scores: Scores
    factorised: bool = False

    def fits(self, relation: str) -> Flags:
        return self.corpus.plausibility.fits(self.guidance.declarations.get(relation))


def default_reading(corpus: Corpus, guidance: Guidance) -> Reading:
    """Formulae are grounded on a first reading, and then trained on with the rest.

    In a large corpus that draft is made without the model, which halves the time and still gives groundings enough.
    """
    if not len(corpus.table) or not guidance.relations:
        return literal_reading(corpus, guidance)
    evidence = Evidence(corpus, guidance, guidance.reasons)
    lessons = list(evidence.lessons())
    between_phrases = any(reason.conclusion.phrase for reason in guidance.reasons)
    hasty = guidance.formulae.rules and len(corpus.table) > LARGE and not between_phrases
    draft = _settled(evidence, None if hasty else train(evidence, lessons))
    derived = tuple(_through_phrases(draft))
    if not derived and not guidance.formulae.rules:
        return draft
    if derived:
        evidence = Evidence(corpus, guidance, [*guidance.reasons, *derived])
        lessons = list(evidence.lessons())
    return _settled(evidence, train(evidence, [*lessons, *_inferred(draft)], (draft.scores, draft.sentences)), derived)


def literal_reading(corpus: Corpus, guidance: Guidance) -> Reading:
    """The rules and answers applied as they stand, with no model."""
    return _settled(Evidence(corpus, guidance, guidance.reasons, literal=True), None)


def factorised_reading(corpus: Corpus, guidance: Guidance) -> Reading:
    """The baseline. Rules and answers still hold for the sentences that they name."""
    literal = literal_reading(corpus, guidance)
    if not literal.scores.values.size:
        return replace(literal, factorised=True)
    scores = factorise(shown_only(literal), guidance.rules.rules, literal.scores)
    np.maximum(scores.values, literal.scores.values, out=scores.values)
    scores.settle()
    return replace(literal, scores=scores, factorised=True)


def shown_only(reading: Reading) -> Scores:
    """The known facts, the answers on facts and the reader's labels, with no rule applied."""
    relations = reading.scores.relations
    sentences, _ = read_sentences(Evidence(reading.corpus, reading.guidance, (), literal=True), None, relations)
    scores = Scores.pooled(reading.guidance, relations, sentences)
    scores.put(scores.told())
    return scores


def read_table(
    corpus: Corpus, guidance: Guidance, model: SentenceModel | None, derived: tuple[Reason, ...], factorised: bool
) -> Reading:
    """Apply a model as it is. Factorisation knows only its own rows, and a table without text left no model."""
    if factorised:
        return factorised_reading(corpus, guidance)
    if model is None or not len(corpus.table):
        return default_reading(corpus, guidance)
    return _settled(Evidence(corpus, guidance, [*guidance.reasons, *derived]), model, derived)


def read_sentences(
    evidence: Evidence, model: SentenceModel | None, relations: Sequence[str]
) -> tuple[Vectors, Vectors]:
    """The model's relations come first. Any other is believed as the reader believes it."""
    table = evidence.table
    sentences = np.zeros((len(relations), 2 * len(table)), np.float32)
    rows = dict(zip(relations, sentences, strict=True))
    for relation, (sightings, confidences) in table.claims.items():
        rows[relation][sightings] = confidences
    if model:
        model.read(evidence, sentences[: len(model.relations)])
        if doubt := regime(model.picked).doubt:
            evidence.check_guesses(rows, doubt)
    doubted = sentences[:, ~table.asserted]
    sentences[:, ~table.asserted] = 0
    if len(table):
        evidence.check_types(rows)
        evidence.check_opposites(rows)
        evidence.deny(rows)
        evidence.affirm(rows)
    return sentences, doubted


def _settled(evidence: Evidence, model: SentenceModel | None, derived: tuple[Reason, ...] = ()) -> Reading:
    guidance, implied = evidence.guidance, [reason.conclusion.name for reason in derived]
    named = [*(model.relations if model else ()), *guidance.relations, *evidence.table.claims, *implied]
    relations = list(dict.fromkeys(named))
    sentences, doubted = read_sentences(evidence, model, relations)
    scores = Scores.pooled(guidance, relations, sentences)
    scores.settle()
    return Reading(evidence.corpus, guidance, model, derived, sentences, doubted, scores)


def _through_phrases(draft: Reading) -> Iterator[Reason]:
    """A phrase that implies another implies what that one is believed to. One that does not loses those reasons."""
    table = draft.corpus.table
    for reason in draft.guidance.reasons:
        shown = draft.guidance.shown(reason.conclusion) if reason.conclusion.phrase else NO_PAIRS
        for turned in (False, True) if len(shown) else ():
            beliefs = draft.sentences[:, table.mirror(shown) if turned else shown].mean(axis=1)
            premises = tuple((column, backward != turned) for column, backward in reason.premises)
            for row in np.flatnonzero(beliefs >= BELIEVED).tolist():
                relation = Column(draft.scores.relations[row])
                yield replace(reason, premises=premises, conclusion=relation, share=reason.share * float(beliefs[row]))


def _inferred(draft: Reading) -> Iterator[Lesson]:
    """The sentences of pairs that only formulae made believed may well state the fact."""
    stated = Scores.pooled(draft.guidance, draft.scores.relations, draft.sentences)
    for column in dict.fromkeys(atom.column for rule in draft.guidance.formulae.rules for atom in rule.concluded):
        if column in stated.numbers:
            pairs = draft.scores.pairs(column)
            pairs = pairs[(draft.scores.holds(column, pairs) >= FIRM) & (stated.holds(column, pairs) < BELIEVED)]
            yield from distant(draft.corpus.table, column.name, pairs, HEARSAY / 2)
