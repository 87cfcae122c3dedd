"""What a reader should see of a sentence for one pair.

A reader takes in a whole sentence at once, so it mixes up parallel clauses and loses track in a list. What would
mislead it is replaced by spaces, which keeps every offset.
"""

from dataclasses import replace

from relwhy.records import Mention
from relwhy.text.layout import Clause, Place, places_in

CROWDED = 24  # entities; in a sentence of more, each clause is read alone
NEAR = 6  # There, a pair is read if it is so many entities or lists apart, or if its first opens the clause.


def focused(mention: Mention) -> Mention | None:
    """For a mention whose head comes first. None if the sentence says nothing of the pair in that place."""
    head, tail, entities = mention.head, mention.tail, mention.entities
    if len(entities) <= 2 or tail.start < head.end:
        return mention
    places, crowded = places_in(mention.text, entities), len(entities) > CROWDED
    first, second = places[head], places[tail]
    if _is_named_again(mention) or _are_parallel(first.clause, second.clause) or (crowded and _far(first, second)):
        return None
    if first.group is second.group:
        return None if crowded else mention
    blanks = [(first.group[0].start, head.start), (head.end, first.group[-1].end)]
    blanks += [(second.group[0].start, tail.start), (tail.end, second.group[-1].end)]
    if crowded:
        blanks += [(0, first.clause.start), (max(first.clause.end, tail.end), len(mention.text))]
    return _without(mention, blanks)


def _is_named_again(mention: Mention) -> bool:
    """Whether one of the pair stands between them too. What the sentence says of the two is then said of that one."""
    head, tail = mention.head, mention.tail
    between = (entity for entity in mention.entities if head.end <= entity.start and entity.end <= tail.start)
    return not {head.identity, tail.identity}.isdisjoint(entity.identity for entity in between)


def _are_parallel(one: Clause, other: Clause) -> bool:
    """As in "Ada was born in London, and Bob was born in Rome"."""
    types, others = ([group[0].type for group in clause.groups[:2]] for clause in (one, other))
    return one is not other and types == others and len(types) == 2


def _far(first: Place, second: Place) -> bool:
    return first.clause is not second.clause or (first.number > 0 and second.number - first.number > NEAR)


def _without(mention: Mention, blanks: list[tuple[int, int]]) -> Mention:
    text, entities = mention.text, mention.entities
    for start, end in blanks:
        if start < end:
            text = text[:start] + " " * (end - start) + text[end:]
            entities = tuple(entity for entity in entities if entity.end <= start or end <= entity.start)
    return replace(mention, text=text, entities=entities)
