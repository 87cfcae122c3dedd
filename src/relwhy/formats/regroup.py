"""The same annotations seen as documents, as mentions or as facts."""

from collections.abc import Iterable, Iterator
from itertools import count, groupby

from relwhy.labels import find_none_label, split_label, triple_of
from relwhy.records import Document, Entity, Fact, Link, Mention, Span, Triple


def facts_of(document: Document) -> set[Triple]:
    """Every annotated fact, those that span sentences too."""
    entities = document.entities or ()
    return {triple_of(link.label, entities[link.head], entities[link.tail]) for link in document.links or ()}


def relations_of(mention: Mention) -> list[str]:
    return [label for label in mention.labels if find_none_label([label]) is None]


def documents_of(items: Iterable[Document | Mention], file: str) -> Iterator[Document]:
    """Mentions that follow one another in the same text become one document."""
    numbers = count(1)
    for _, group in groupby(items, lambda item: item.text if isinstance(item, Mention) else object()):
        run = list(group)
        if isinstance(run[0], Document):
            yield run[0]
        else:
            yield _document([item for item in run if isinstance(item, Mention)], f"{file}#{next(numbers)}")


def _document(mentions: list[Mention], name: str) -> Document:
    marked = (entity for mention in mentions for entity in (*mention.entities, mention.head, mention.tail))
    entities = {(entity.start, entity.end): entity for entity in marked}
    place = {span: number for number, span in enumerate(entities)}
    links = []
    for mention in mentions:
        head, tail = (place[entity.start, entity.end] for entity in (mention.head, mention.tail))
        for relation, backward in map(split_label, relations_of(mention)):
            links.append(Link(tail, head, relation) if backward else Link(head, tail, relation))
    text, labelled = mentions[0].text, any(mention.label is not None for mention in mentions)
    fields = {} if mentions[0].id is None else {"id": mentions[0].id}
    sentences, distinct = (Span(0, len(text), text),), tuple(dict.fromkeys(links))
    return Document(name, text, fields, sentences, tuple(entities.values()), distinct if labelled else None)


def mentions_of_fact(fact: Fact) -> Iterator[Mention]:
    """Each sentence that states the fact, labelled with it."""

    def entity(span: Span, identity: str) -> Entity:
        return Entity(span.start, span.end, span.text, id=None if identity == span.text else identity)

    for evidence in fact.evidence:
        if evidence.subject and evidence.object and not evidence.premise:
            head, tail = entity(evidence.subject, fact.subject), entity(evidence.object, fact.object)
            yield Mention(evidence.text, head, tail, label=fact.relation, rationale=evidence.rationale)
