"""Merging, splitting, retyping and ignoring entities. The stored documents stay as they were read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from relwhy.extraction.observations import Observation
from relwhy.project.corrections import Correction
from relwhy.records import Entity, Triple


@dataclass(frozen=True, slots=True)
class Merge:
    entity: str
    into: str

    def __str__(self) -> str:
        return f"{self.entity} is {self.into}"


@dataclass(frozen=True, slots=True)
class Split:
    """The entity's mentions that are spelled `name`, or stand in `documents`, or both, become the entity `new`."""

    entity: str
    new: str
    name: str | None = None
    documents: tuple[str, ...] = ()

    def __str__(self) -> str:
        spelled = f" spelled “{self.name}”" if self.name else ""
        where = f" in {', '.join(self.documents)}" if self.documents else ""
        return f"{self.entity}{spelled}{where} is {self.new}"

    def takes(self, entity: Entity, document: str) -> bool:
        return self.name in (None, spelling(entity)) and (not self.documents or document in self.documents)


@dataclass(frozen=True, slots=True)
class Retype:
    entity: str
    type: str

    def __str__(self) -> str:
        return f"{self.entity} has the type {self.type}"


@dataclass(frozen=True, slots=True)
class Ignore:
    entity: str

    def __str__(self) -> str:
        return f"{self.entity} is no entity"


EntityEdit = Merge | Split | Retype | Ignore
Edit = Correction | EntityEdit


def spelling(entity: Entity) -> str:
    return " ".join(entity.text.split())


class Renamer:
    """Applies edits to entities in the order in which they were made."""

    def __init__(self, edits: Sequence[Edit]) -> None:
        self.edits = [edit for edit in edits if not isinstance(edit, Correction)]
        self.touched = {edit.entity for edit in self.edits}

    def renamed(self, observations: Iterable[Observation]) -> list[Observation]:
        """Without those in which an entity is ignored, or the two have become one."""
        return list(filter(None, map(self._observation, observations)) if self.edits else observations)

    def triple(self, fact: Triple) -> Triple | None:
        if not {fact.subject, fact.object} & self.touched:
            return fact
        pair = self.pair(fact.subject, fact.object)
        return pair and Triple(fact.relation, *pair, fact.confidence)

    def pair(self, subject: str, object_: str) -> tuple[str, str] | None:
        first, second = self.name(subject), self.name(object_)
        return (first, second) if first and second and first != second else None

    def name(self, identity: str) -> str | None:
        """A name that stands in no sentence follows merges, but not splits."""
        entity = self._entity(Entity(0, 0, id=identity), "")
        return entity.identity if entity else None

    def _observation(self, seen: Observation) -> Observation | None:
        if not {seen.mention.head.identity, seen.mention.tail.identity} & self.touched:
            return seen
        head, tail = (self._entity(entity, seen.document) for entity in (seen.mention.head, seen.mention.tail))
        if head is None or tail is None or head.identity == tail.identity:
            return None
        return replace(seen, mention=replace(seen.mention, head=head, tail=tail))

    def _entity(self, entity: Entity, document: str) -> Entity | None:
        for edit in self.edits:
            match edit if edit.entity == entity.identity else None:
                case Merge(into=new):
                    entity = replace(entity, id=new)
                case Split(new=new) as split if split.takes(entity, document):
                    entity = replace(entity, id=new)
                case Retype(type=new):
                    entity = replace(entity, type=new)
                case Ignore():
                    return None
        return entity
