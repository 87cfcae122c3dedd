"""From sentences to beliefs: the model reads each sentence, each pair takes its best, and the formulae follow."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.encoder import Vectors
from relwhy.beliefs.evidence import FIRM, Evidence
from relwhy.beliefs.factorisation import factorise
from relwhy.beliefs.guidance import Guidance, Reason
from relwhy.beliefs.lessons import HEARSAY, Lesson, distant
from relwhy.beliefs.scores import Scores
from relwhy.beliefs.sentence_model import SentenceModel, train
from relwhy.logic import BELIEVED, Column, Floats
from relwhy.logic.pairs import NO_PAIRS


@dataclass(frozen=True)
class Reading:
    """`sentences` has the belief in each relation at each sighting. A table without text has no `model`.

    `derived` are the reasons that follow from one phrase implying another.
    """

    corpus: Corpus
    guidance: Guidance
    model: SentenceModel | None
    derived: tuple[Reason, ...]
    sentences: Vectors
    scores: Scores
    factorised: bool = False

    def fits(self, relation: str) -> Floats:
        return self.corpus.plausibility.fits(self.guidance.declarations.get(relation))


def fit_reading(corpus: Corpus, guidance: Guidance) -> Reading:
    """Formulae are grounded on a first reading, and then trained on with the rest."""
    if not len(corpus.table) or not guidance.relations:
        return _settled(corpus, Evidence(corpus, guidance, guidance.reasons), None)
    evidence = Evidence(corpus, guidance, guidance.reasons)
    lessons = list(evidence.lessons())
    draft = _settled(corpus, evidence, train(corpus, evidence, lessons, None, None))
    derived = tuple(_through_phrases(draft))
    if not derived and not guidance.formulae.rules:
        return draft
    if derived:
        evidence = Evidence(corpus, guidance, [*guidance.reasons, *derived])
        lessons = list(evidence.lessons())
    model = train(corpus, evidence, [*lessons, *_inferred(draft)], draft.scores, draft.sentences)
    return _settled(corpus, evidence, model, derived)


def factorised_reading(corpus: Corpus, guidance: Guidance) -> Reading:
    """The baseline. Rules and answers still hold for the sentences that they name."""
    literal = _settled(corpus, Evidence(corpus, guidance, guidance.reasons, paraphrased=False), None)
    if not literal.scores.values.size:
        return replace(literal, factorised=True)
    scores = factorise(shown_only(literal), guidance.rules.rules, literal.scores)
    np.maximum(scores.values, literal.scores.values, out=scores.values)
    scores.settle()
    return replace(literal, scores=scores, factorised=True)


def shown_only(reading: Reading) -> Scores:
    """The known facts, the answers on facts and the reader's labels, with no rule applied."""
    corpus, relations = reading.corpus, reading.scores.relations
    sentences = read_sentences(corpus, Evidence(corpus, reading.guidance, ()), None, relations)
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
        return fit_reading(corpus, guidance)
    return _settled(corpus, Evidence(corpus, guidance, [*guidance.reasons, *derived]), model, derived)


def read_sentences(
    corpus: Corpus, evidence: Evidence, model: SentenceModel | None, relations: Sequence[str]
) -> Vectors:
    """A relation that the model has not learned is believed as the reader believes it."""
    table, rows = corpus.table, {relation: row for row, relation in enumerate(relations)}
    sentences = np.zeros((len(relations), 2 * len(table)), np.float32)
    for relation, (sightings, confidences) in table.claims.items():
        sentences[rows[relation], sightings] = confidences
    if model:
        sentences[[rows[relation] for relation in model.relations]] = model.read(corpus, evidence)
    if len(table):
        evidence.apply(relations, sentences)
    return sentences


def _settled(
    corpus: Corpus, evidence: Evidence, model: SentenceModel | None, derived: tuple[Reason, ...] = ()
) -> Reading:
    guidance = evidence.guidance
    implied = [reason.conclusion.name for reason in derived]
    relations = list(
        dict.fromkeys([*(model.relations if model else ()), *guidance.relations, *corpus.table.claims, *implied])
    )
    sentences = read_sentences(corpus, evidence, model, relations)
    scores = Scores.pooled(guidance, relations, sentences)
    scores.settle()
    return Reading(corpus, guidance, model, derived, sentences, scores)


def _through_phrases(draft: Reading) -> Iterator[Reason]:
    """A phrase that implies another implies what that one is believed to. One that does not loses those reasons."""
    table = draft.corpus.table
    for reason in draft.guidance.reasons:
        shown = draft.guidance.shown(reason.conclusion) if reason.conclusion.phrase else NO_PAIRS
        for turned in (False, True) if len(shown) else ():
            beliefs = draft.sentences[:, table.mirror(shown) if turned else shown].mean(axis=1)
            premises = tuple((column, backward != turned) for column, backward in reason.premises)
            for row in np.flatnonzero(beliefs >= BELIEVED):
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
