"""What a label's spelling says: its relation, its direction, and whether it means no relation."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from relwhy.records import Entity, Mention, Triple

NO_RELATION = "no_relation"

_DIRECTED = re.compile(r"(.+?)\s*\(\s*e([12])\s*,\s*e[12]\s*\)")
_NONE_SPELLINGS = ("norelation", "na", "none", "norel", "nil", "null", "unrelated", "other", "false")


def split_label(label: str) -> tuple[str, bool]:
    """The relation, and whether it runs from the tail to the head, as in "Cause-Effect(e2,e1)"."""
    directed = _DIRECTED.fullmatch(label)
    return (directed[1], directed[2] == "2") if directed else (label, False)


def find_none_label(labels: Iterable[str]) -> str | None:
    """The label that is spelled like "no relation", the plainest spelling first."""
    spelled = {re.sub(r"[\W_]", "", label).casefold(): label for label in labels}
    return next((spelled[spelling] for spelling in _NONE_SPELLINGS if spelling in spelled), None)


def labels_of(mentions: Sequence[Mention], none_label: str | None = None) -> tuple[tuple[str, ...], str | None]:
    """The labels of some data, and the one among them that means no relation."""
    labels = {label for mention in mentions for label in mention.labels}
    none_label = none_label or find_none_label(sorted(labels))
    if any(mention.label == () for mention in mentions):
        none_label = none_label or NO_RELATION
        labels.add(none_label)
    return tuple(sorted(labels)), none_label


def respell(mention: Mention, labels: Sequence[str], none_label: str | None) -> Mention:
    """A mention with its labels spelled as a model's are, and its pair turned round if only that lets it say so."""
    if mention.label is None:
        return mention
    spelled = {split_label(label): label for label in labels}
    own = [x for x in mention.labels if x in labels or none_label is None or find_none_label([x]) is None]
    keys = [split_label(label) for label in own]
    turned = [(relation, not backward) for relation, backward in keys]
    if keys and all(key not in spelled and other in spelled for key, other in zip(keys, turned, strict=True)):
        mention, keys = replace(mention, head=mention.tail, tail=mention.head), turned
    return replace(mention, label=tuple(spelled.get(key, label) for key, label in zip(keys, own, strict=True)))


def triple_of(label: str, head: Entity, tail: Entity, confidence: float = 1.0) -> Triple:
    relation, backward = split_label(label)
    subject, object_ = (tail, head) if backward else (head, tail)
    return Triple(relation, subject.identity, object_.identity, confidence)
