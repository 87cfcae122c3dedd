"""The sentences for and against a fact."""

from collections.abc import Iterator
from dataclasses import replace

from relwhy.beliefs.guidance import is_text
from relwhy.extraction.observations import Observation
from relwhy.logic import BELIEVED, POSSIBLE, Atom, Column, Constant
from relwhy.project.state import State
from relwhy.records import Evidence, Fact, Span, Triple
from relwhy.text.links import link_of
from relwhy.text.patterns import patterns_in


def fact_of(state: State, triple: Triple) -> Fact:
    """A fact that no sentence states has as its evidence the best sentence for each fact that it follows from."""
    beliefs, names = state.beliefs, (triple.relation, triple.subject, triple.object)
    doubted = names[1:] in state.corpus.doubted
    doubts = tuple(_sentence(state, triple, position) for position in beliefs.doubts(*names)) if doubted else ()
    if triple.confidence < POSSIBLE:
        return Fact(*names, triple.confidence, (), doubts, "inferred")
    status, evidence = beliefs.status(*names), tuple(_stating(state, triple))
    if not evidence and status != "given" and len(beliefs.table):
        evidence = tuple(_for_premises(state, triple))
    return Fact(*names, triple.confidence, evidence, doubts, status)


def showing(state: State, column: Column, subject: str, object_: str) -> list[Evidence]:
    """The sentences that show a phrase, or the reader's label, for a pair."""
    found = state.beliefs.view.showing(column, subject, object_)
    return [state.corpus.evidence(position, subject, rationale) for position, _, rationale in found]


def _stating(state: State, fact: Triple) -> Iterator[Evidence]:
    """The sentences that would each make the fact believed or, failing that, the best there is. The best first."""
    support = state.beliefs.support(fact.relation, fact.subject, fact.object)
    enough = (position for position in support if support[position] >= min(BELIEVED, fact.confidence - 0.01))
    return (_sentence(state, fact, position) for position in sorted(enough, key=lambda at: -support[at]))


def _for_premises(state: State, fact: Triple) -> Iterator[Evidence]:
    beliefs = state.beliefs
    for column, pair in state.derivations.premises(
        Column(fact.relation), beliefs.entities.pair(fact.subject, fact.object)
    ):
        names = beliefs.entities.named(pair)
        if is_text(column):
            sentences = iter(showing(state, column, *names))
        else:
            sentences = _stating(state, Triple(column.name, *names, beliefs.belief(column.name, *names)))
        if best := next(sentences, None):
            yield replace(best, premise=str(Atom(column, *map(Constant, names))))


def _sentence(state: State, fact: Triple, position: int) -> Evidence:
    return state.corpus.evidence(position, fact.subject, _rationale(state.corpus.observations[position], fact.relation))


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
