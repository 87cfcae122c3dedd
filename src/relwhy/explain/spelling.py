"""Spelling what the rules conclude as the data spells its own labels."""

from collections.abc import Collection, Sequence

from relwhy.labels import find_none_label, split_label
from relwhy.records import Mention

Directed = tuple[str, bool]  # A relation, and whether it runs from the tail to the head.


class Spelling:
    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.labels = {split_label(label): label for mention in mentions for label in mention.labels}
        self.relations = {relation for relation, _ in self.labels}
        self.several = not any(isinstance(mention.label, str) for mention in mentions)
        pairs = {(mention.text, mention.head, mention.tail) for mention in mentions}
        both_orders = all((text, tail, head) in pairs for text, head, tail in pairs)
        spelt_out = any(label != relation for (relation, _), label in self.labels.items())
        self.directed = spelt_out if self.labels else not both_orders
        # None where the data has labels but no way to say "no relation".
        self.none: str | tuple[str, ...] | None = find_none_label(self.labels.values())
        if self.none is None and (not self.labels or any(mention.label == () for mention in mentions)):
            self.none = ()

    def label(self, relations: Sequence[Directed], symmetric: Collection[str]) -> str | tuple[str, ...]:
        """The label for these relations, which come the likeliest first; () if the data cannot spell any."""
        spelt = (self._spell(name, backward and name not in symmetric, symmetric) for name, backward in relations)
        labels = tuple(dict.fromkeys(label for label in spelt if label))
        return labels[0] if len(labels) == 1 or (labels and not self.several) else labels

    def _spell(self, relation: str, backward: bool, symmetric: Collection[str]) -> str | None:
        if (relation, backward) in self.labels:
            return self.labels[relation, backward]
        if find_none_label([relation]):
            return relation
        if self.directed and relation not in symmetric:
            return f"{relation}(e2,e1)" if backward else f"{relation}(e1,e2)"
        return None if backward else relation
