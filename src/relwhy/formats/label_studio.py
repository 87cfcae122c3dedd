"""Label Studio's JSON: tasks whose results are labelled regions of a text and relations between them."""

from typing import Any

import msgspec

from relwhy.errors import InputError
from relwhy.formats.json_values import shaped
from relwhy.formats.offsets import checked, same_name, trimmed
from relwhy.records import Document, Entity, Link

_UNTYPED, _UNLABELLED = "Entity", "related"


class _Value(msgspec.Struct):
    start: int | None = None
    end: int | None = None
    text: Any = None
    labels: list[str] = []


class _Meta(msgspec.Struct):
    text: list[str] = []


class _Result(msgspec.Struct):
    type: str = ""
    id: str | int = ""
    value: _Value = msgspec.field(default_factory=_Value)
    meta: _Meta = msgspec.field(default_factory=_Meta)
    from_id: str | int = ""
    to_id: str | int = ""
    direction: str = "right"
    labels: list[str] | None = None


class _Annotation(msgspec.Struct):
    result: list[_Result] = []
    was_cancelled: bool = False


class _Task(msgspec.Struct):
    data: dict[str, Any]
    annotations: list[_Annotation] = []
    predictions: list[_Annotation] = []


def from_label_studio(record: object, name: str) -> Document:
    """The last annotation that was not skipped. A task with predictions alone gives their entities."""
    task = shaped(record, _Task)
    texts = [key for key, value in task.data.items() if isinstance(value, str)]
    if not texts:
        raise InputError('The task has no text. Put it under "data" as "text".')
    fields = dict(task.data)
    text = fields.pop("text" if "text" in texts else max(texts, key=lambda key: len(fields[key])))
    done = [annotation for annotation in task.annotations if not annotation.was_cancelled]
    if not done and not task.predictions:
        return Document(name, text, fields)
    results = (done or task.predictions)[-1].result
    regions = [result for result in results if result.type == "labels"]
    places = {region.id: at for at, region in enumerate(regions)}
    links = tuple(link for result in results if result.type == "relation" for link in _links(result, places))
    entities = tuple(_entity(text, region) for region in regions)
    return Document(name, text, fields, entities=entities, links=links if done else None)


def _entity(text: str, region: _Result) -> Entity:
    start, end, value = region.value.start, region.value.end, region.value
    if start is None or end is None:
        raise InputError(f"The region {region.id} has no start and end. Export the project as JSON.")
    # Label Studio writes a line break within a region's text as a backslash and an n.
    name = value.text if isinstance(value.text, str) else None
    if name and not same_name(text[start:end], name):
        name = name.replace("\\n", "\n")
    checked(text, start, end, name, f"region {region.id}")
    start, end = trimmed(text, start, end)
    kind = next((label for label in value.labels if label != _UNTYPED), None)
    identity = next((note.removeprefix("id: ") for note in region.meta.text if note.startswith("id: ")), None)
    return Entity(start, end, text[start:end], kind, identity)


def _links(relation: _Result, places: dict[str | int, int]) -> list[Link]:
    if relation.from_id not in places or relation.to_id not in places:
        raise InputError(f"A relation joins {relation.from_id} and {relation.to_id}, which are not both regions.")
    pair = (places[relation.from_id], places[relation.to_id])
    pairs = {"left": [pair[::-1]], "bi": [pair, pair[::-1]]}.get(relation.direction, [pair])
    return [Link(head, tail, label) for head, tail in pairs for label in relation.labels or [_UNLABELLED]]


def to_label_studio(document: Document) -> dict[str, Any]:
    """Entities whose relations are still to be marked go out as predictions, which Label Studio offers to correct."""
    task: dict[str, Any] = {"data": {"document": document.name, **document.fields, "text": document.text}}
    if document.entities is None:
        return task
    results = [_region(entity, f"e{at}") for at, entity in enumerate(document.entities)]
    labels: dict[tuple[int, int], list[str]] = {}
    for link in document.links or ():
        labels.setdefault((link.head, link.tail), []).append(link.label)
    results += [
        {"type": "relation", "from_id": f"e{head}", "to_id": f"e{tail}", "direction": "right", "labels": names}
        for (head, tail), names in labels.items()
    ]
    return task | {"predictions" if document.links is None else "annotations": [{"result": results}]}


def _region(entity: Entity, key: str) -> dict[str, Any]:
    value = {"start": entity.start, "end": entity.end, "text": entity.text, "labels": [entity.type or _UNTYPED]}
    meta = {"meta": {"text": [f"id: {entity.id}"]}} if entity.id else {}
    return {"id": key, "type": "labels", "from_name": "label", "to_name": "text", "value": value, **meta}


def labelling_config(types: set[str | None], relations: set[str]) -> str:
    """The labelling interface that shows these tasks."""
    from xml.sax.saxutils import quoteattr

    names = sorted({kind or _UNTYPED for kind in types})
    return "\n".join(
        [
            "<View>\n  <Relations>",
            *(f"    <Relation value={quoteattr(relation)}/>" for relation in sorted(relations)),
            '  </Relations>\n  <Labels name="label" toName="text">',
            *(f"    <Label value={quoteattr(name)}/>" for name in names or [_UNTYPED]),
            '  </Labels>\n  <Text name="text" value="$text"/>\n</View>\n',
        ]
    )
