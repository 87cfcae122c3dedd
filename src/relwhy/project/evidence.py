"""The sentences for and against a fact."""

from relwhy.extraction.observations import Observation
from relwhy.logic import BELIEVED, POSSIBLE, Column
from relwhy.project.state import State
from relwhy.records import Evidence, Fact, Span, Triple
from relwhy.text.links import link_of
from relwhy.text.patterns import patterns_in


def fact_of(state: State, triple: Triple) -> Fact:
    """The evidence is the sentences that would each make the fact believed or, failing that, the best there is."""
    names = relation, subject, object_ = triple.relation, triple.subject, triple.object

    def sentence(position: int) -> Evidence:
        return state.corpus.evidence(position, subject, _rationale(state.corpus.observations[position], relation))

    doubted = frozenset((subject, object_)) in state.corpus.doubted
    doubts = tuple(map(sentence, state.beliefs.doubts(*names))) if doubted else ()
    if triple.confidence < POSSIBLE:
        return Fact(*names, triple.confidence, (), doubts, "inferred")
    support, enough = state.beliefs.support(*names), min(BELIEVED, triple.confidence - 0.01)
    best_first = sorted((position for position in support if support[position] >= enough), key=lambda at: -support[at])
    return Fact(*names, triple.confidence, tuple(map(sentence, best_first)), doubts, state.beliefs.status(*names))


def showing(state: State, column: Column, subject: str, object_: str) -> list[Evidence]:
    """The sentences that show a phrase, or the reader's label, for a pair."""
    found = state.beliefs.view.showing(column, subject, object_)
    return [state.corpus.evidence(position, subject, rationale) for position, _, rationale in found]


def _rationale(seen: Observation, relation: str) -> tuple[Span, ...]:
    """The user's, or else the reader's, or else the words that link the pair."""
    if seen.mention.rationale is not None:
        return seen.mention.rationale
    if claimed := next((claim.rationale for claim in seen.claims if claim.relation == relation), None):
        return claimed
    if not (link := link_of(seen.mention)) or not (patterns := patterns_in(link)):
        return ()
    words = (link.tokens[at] for at in patterns[0] if isinstance(at, int) and link.tokens[at].word[-1:].isalnum())
    return tuple(Span(start, end, seen.mention.text[start:end]) for start, end, _ in words)
