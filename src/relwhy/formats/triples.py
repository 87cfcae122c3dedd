"""Known facts: a subject, a relation and an object."""

from dataclasses import dataclass, field

from relwhy.formats.columns import Columns, Row, cell
from relwhy.formats.json_values import shaped
from relwhy.records import Fact, Triple

TRIPLE = Columns(
    {
        "subject": "subj head source from entity1 e1 arg1 head_entity source_entity x s h",
        "relation": "predicate rel relationship property relation_type label edge type p r",
        "object": "obj tail target to entity2 e2 arg2 tail_entity target_entity y o t",
        # These mark a row as the header of some other table, where it might have passed for a fact.
        **dict.fromkeys(("name", "aliases", "title", "date", "url", "author", "question", "answer"), ""),
    },
    required=("subject", "relation", "object"),
    advice="Its header must name text, for documents or mentions; or subject, relation and object, for known facts.",
    positions=("subject", "relation", "object"),
)


@dataclass(frozen=True, slots=True)
class SourcedTriple(Triple):
    """One of our own fact records, kept whole so that it can be written in another format."""

    fact: Fact = field(kw_only=True)


def triple_from(row: Row) -> Triple:
    names = cell(row, "relation"), cell(row, "subject"), cell(row, "object")
    if isinstance(row.get("evidence"), list) and "confidence" in row:
        return SourcedTriple(*names, fact=shaped(row, Fact))
    return Triple(*names)
