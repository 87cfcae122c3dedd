"""A fact's sources in a few cells, for formats that have one row for each fact."""

from collections.abc import Iterable
from typing import NamedTuple

from relwhy.records import Fact


class Citation(NamedTuple):
    document: str
    page: str
    evidence: str
    rationale: str


def citation_of(fact: Fact) -> Citation:
    """Its first sentence or, since an inferred fact needs them all, the first for each premise."""
    firsts = {source.premise: source for source in reversed(fact.evidence)}
    sources = [source for source in fact.evidence if firsts[source.premise] is source]
    return Citation(
        _joined(source.document for source in sources),
        _joined(source.fields.get("page", "") for source in sources),
        _joined(source.text for source in sources),
        _joined(" ".join(word.text for word in source.rationale) for source in sources),
    )


def one_line(text: str) -> str:
    return " ".join(text.split())


def _joined(values: Iterable[object]) -> str:
    cells = [one_line(str(value)) for value in values]
    return " | ".join(cells) if any(cells) else ""
