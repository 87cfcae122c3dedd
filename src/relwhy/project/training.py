"""All that a project has learnt, as labelled sentences for a stand-alone reader."""

from collections.abc import Iterator
from dataclasses import replace

from relwhy.extraction.observations import Claim, Observation
from relwhy.labels import split_label
from relwhy.logic import BELIEVED
from relwhy.project.state import State
from relwhy.records import Mention

DOUBTFUL = 0.25  # A sentence between this and being believed teaches neither a relation nor its absence.


def training_mentions(state: State) -> Iterator[Mention]:
    """Labels carry a direction, as in "Cause-Effect(e2,e1)", only if the project's files spell them so."""
    observations = state.corpus.observations
    directed = any(split_label(label)[0] != label for seen in observations for label in seen.mention.labels)
    for position in state.corpus.table.positions.tolist():
        seen = observations[position]
        claims = seen.known if seen.known is not None else _believed(state, position)
        if claims is not None:
            yield from _directed(seen, claims) if directed else _both_orders(seen, claims)


def _believed(state: State, position: int) -> tuple[Claim, ...] | None:
    """What the sentence states. None if that is in doubt, or if it denies or hedges."""
    seen, beliefs = state.corpus.observations[position], state.beliefs
    head, tail = seen.mention.head.identity, seen.mention.tail.identity
    if seen.stance != "asserted":
        return None
    claims = []
    for backward, pair in enumerate([(head, tail), (tail, head)]):
        if (row := beliefs.row(*pair)) is not None:
            for column in (beliefs.scores[row] >= DOUBTFUL).nonzero()[0]:
                relation = beliefs.relations[column]
                confidence = min(beliefs.scores[row, column], beliefs.support(relation, *pair).get(position, 0.0))
                claims.append(Claim(relation, bool(backward), float(confidence)))
    believed = tuple(claim for claim in claims if claim.confidence >= BELIEVED)
    return believed if believed or not claims else None


def _directed(seen: Observation, claims: tuple[Claim, ...]) -> Iterator[Mention]:
    labels = tuple(claim.relation + ("(e2,e1)" if claim.reversed else "(e1,e2)") for claim in claims)
    yield replace(seen.mention, label=labels or seen.mention.label or ())


def _both_orders(seen: Observation, claims: tuple[Claim, ...]) -> Iterator[Mention]:
    forward = seen.mention
    for backward, mention in enumerate([forward, replace(forward, head=forward.tail, tail=forward.head)]):
        labels = tuple(claim.relation for claim in claims if claim.reversed == backward)
        yield replace(mention, label=labels, rationale=mention.rationale if labels else None)
