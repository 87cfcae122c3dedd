"""Entities as a person should read them, also where their identities are ids such as Q7259."""

from collections.abc import Iterable
from dataclasses import dataclass

from relwhy.project import EntitySummary, Project
from relwhy.records import Fact, Triple


@dataclass(frozen=True, slots=True)
class Named:
    """`subject` and `object` are identities, which requests use. The names are for showing."""

    relation: str
    subject: str
    object: str
    confidence: float
    subject_name: str
    object_name: str


def named(project: Project, facts: Iterable[Fact | Triple]) -> list[Named]:
    facts = list(facts)
    names = {identity: identity for fact in facts for identity in (fact.subject, fact.object)}
    names |= {entity.id: _name_of(entity) for entity in project.entities() if entity.id in names}
    return [Named(f.relation, f.subject, f.object, f.confidence, names[f.subject], names[f.object]) for f in facts]


def _name_of(entity: EntitySummary) -> str:
    readable = not entity.names or any(name.casefold() in entity.id.casefold() for name in entity.names)
    return entity.id if readable else f"{entity.names[0]} ({entity.id})"
