"""What a reader, or a file's labels, claim of a pair."""

from collections.abc import Sequence
from dataclasses import replace

from relwhy.extraction.observations import Claim
from relwhy.labels import find_none_label, split_label
from relwhy.reader import Reader
from relwhy.records import Mention, Prediction
from relwhy.text.focus import focused

Orders = tuple[Mention, ...]  # a mention and, if it comes from a document, the opposite one


def read_claims(reader: Reader, pairs: Sequence[Orders]) -> list[tuple[Claim, ...]]:
    """Mentions of one text go to the reader together, since they can share a pass."""
    shown = [(at, mention) for at, orders in enumerate(pairs) for mention in _shown(orders)]
    shown.sort(key=lambda entry: entry[1].text)
    found: list[list[Prediction]] = [[] for _ in pairs]
    for (at, _), prediction in zip(shown, reader.relate(mention for _, mention in shown), strict=True):
        found[at] += [prediction] if prediction else []
    return [_claims(orders[0], predictions) for orders, predictions in zip(pairs, found, strict=True)]


def known_claims(orders: Orders) -> tuple[Claim, ...] | None:
    if orders[0].label is None:
        return None
    return tuple(
        Claim(relation, backward != bool(opposite))
        for opposite, mention in enumerate(orders)
        for relation, backward in (split_label(label) for label in mention.labels if not find_none_label([label]))
    )


def _shown(orders: Orders) -> Orders:
    """A pair that the user gave is read as it is."""
    if len(orders) == 1:
        return orders
    mention = focused(orders[0])
    return (mention, replace(mention, head=mention.tail, tail=mention.head)) if mention else ()


def _claims(mention: Mention, predictions: Sequence[Prediction]) -> tuple[Claim, ...]:
    """Where both orders of the pair give the same fact, the surer one stands."""
    found = [
        Claim(fact.relation, fact.subject != mention.head.identity, fact.confidence, prediction.rationale)
        for prediction in predictions
        for fact in prediction.facts
    ]
    best = {(claim.relation, claim.reversed): claim for claim in sorted(found, key=lambda claim: claim.confidence)}
    return tuple(best.values())
