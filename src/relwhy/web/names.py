"""Entities as a person should read them, also where their identities are ids such as Q7259."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from relwhy.records import Fact, Triple

if TYPE_CHECKING:
    from relwhy.project import Project


@dataclass(frozen=True, slots=True)
class Named:
    """`subject` and `object` are identities, which requests use. The names are for showing."""

    relation: str
    subject: str
    object: str
    confidence: float
    subject_name: str
    object_name: str


def named(project: "Project", facts: Iterable[Fact | Triple]) -> list[Named]:
    facts = list(facts)
    identities = {identity for fact in facts for identity in (fact.subject, fact.object)}
    names = {identity: readable(identity, name) for identity, name in project.names_of(identities).items()}
    return [Named(f.relation, f.subject, f.object, f.confidence, names[f.subject], names[f.object]) for f in facts]


def readable(identity: str, name: str | None) -> str:
    opaque = name and name not in identity and " " not in identity and any(map(str.isdigit, identity))
    return f"{name} ({identity})" if opaque else identity
