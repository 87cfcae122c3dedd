"""What a label's spelling says: its relation, its direction, and whether it means no relation."""

import re
from collections.abc import Iterable

from relwhy.records import Entity, Triple

NO_RELATION = "no_relation"

_DIRECTED = re.compile(r"(.+?)\s*\(\s*e([12])\s*,\s*e[12]\s*\)")
_NONE_SPELLINGS = ("norelation", "na", "none", "norel", "nil", "null", "unrelated", "negative", "other", "false", "no")


def split_label(label: str) -> tuple[str, bool]:
    """The relation, and whether it runs from the tail to the head, as in "Cause-Effect(e2,e1)"."""
    directed = _DIRECTED.fullmatch(label)
    return (directed[1], directed[2] == "2") if directed else (label, False)


def find_none_label(labels: Iterable[str]) -> str | None:
    """The label that is spelled like "no relation", the plainest spelling first."""
    spelled = {re.sub(r"[\W_]", "", label).casefold(): label for label in labels}
    return next((spelled[spelling] for spelling in _NONE_SPELLINGS if spelling in spelled), None)


def triple_of(label: str, head: Entity, tail: Entity, confidence: float = 1.0) -> Triple:
    relation, backward = split_label(label)
    subject, object_ = (tail, head) if backward else (head, tail)
    return Triple(relation, subject.identity, object_.identity, confidence)
