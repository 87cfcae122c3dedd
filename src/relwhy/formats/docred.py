"""DocRED's JSON: tokenised sentences, entities with their mentions, and facts between the entities."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import msgspec

from relwhy.errors import InputError
from relwhy.formats.json_values import shaped
from relwhy.formats.offsets import tokenised
from relwhy.records import Document, Entity, Link, Span

_HUGS_LEFT = re.compile(r"[,.;:!?%)\]}”’»/]|\.{2,}|n't|['’](s|re|ve|ll|d|m)|-", re.IGNORECASE)
_HUGS_RIGHT = frozenset("([{“‘«$£€¥#/-")


class _Mention(msgspec.Struct):
    sent_id: int
    pos: tuple[int, int]
    type: str | None = None


class _Fact(msgspec.Struct):
    h: int
    t: int
    r: str


class _Record(msgspec.Struct):
    title: str
    sents: list[list[str]]
    vertices: list[list[_Mention]] = msgspec.field(name="vertexSet")
    labels: list[_Fact] | None = None


def from_docred(record: object, names: Mapping[str, str]) -> Document:
    given = shaped(record, _Record)
    text, words = _joined(given.sents)
    entities, sentence_of, vertices, taken = list[Entity](), list[int](), list[range](), Counter[str]()
    for vertex in given.vertices:
        mentions = {_place(mention, words): mention for mention in vertex}
        name = " ".join(max((text[start:end] for start, end in sorted(mentions)), key=len, default="").split())
        taken[name] += 1
        # The file does not say which entities of two articles are the same, so each id names its article.
        where = given.title if taken[name] == 1 else f"{given.title}, {taken[name]}"
        identity = name if name == where else f"{name} ({where})"
        vertices.append(range(len(entities), len(entities) + len(mentions)))
        for (start, end), mention in sorted(mentions.items()):
            entities.append(Entity(start, end, text[start:end], mention.type, identity))
            sentence_of.append(mention.sent_id)
    links = [link for fact in given.labels or () for link in _links(fact, vertices, sentence_of, names)]
    bounds = [(sentence[0][0], sentence[-1][1]) for sentence in words if sentence]
    sentences = tuple(Span(start, end, text[start:end]) for start, end in bounds if start < end)
    return Document(given.title, text, {}, sentences, tuple(entities), None if given.labels is None else tuple(links))


def to_docred(document: Document) -> dict[str, Any]:
    """A document without sentences is written as one."""
    entities = document.entities or ()
    tokens = tokenised(document.text, entities, (sentence.start for sentence in document.sentences or ()))
    starts = [token.start for token in tokens]
    firsts = sorted({0, *(bisect_left(starts, sentence.start) for sentence in document.sentences or ())})
    sents = [[token.text for token in tokens[first:last]] for first, last in pairwise([*firsts, len(tokens)])]
    vertices: dict[str, list[dict[str, Any]]] = {}
    for entity in entities:
        first, last = bisect_left(starts, entity.start), bisect_left(starts, entity.end)
        number = bisect_right(firsts, first) - 1
        pos = [first - firsts[number], last - firsts[number]]
        mention = {"name": entity.text, "sent_id": number, "pos": pos, "type": entity.type}
        vertices.setdefault(entity.identity, []).append(mention)
    record = {"title": document.name, "sents": sents, "vertexSet": list(vertices.values())}
    if document.links is None:
        return record
    number_of = {identity: number for number, identity in enumerate(vertices)}
    vertex = [number_of[entity.identity] for entity in entities]
    facts = dict.fromkeys((vertex[link.head], vertex[link.tail], link.label) for link in document.links)
    return record | {"labels": [{"h": head, "t": tail, "r": label, "evidence": []} for head, tail, label in facts]}


def _links(fact: _Fact, vertices: list[range], sentence_of: list[int], names: Mapping[str, str]) -> Iterator[Link]:
    """Every pair of the two entities' mentions that shares a sentence, or else their first mentions."""
    if not all(0 <= vertex < len(vertices) and vertices[vertex] for vertex in (fact.h, fact.t)):
        raise InputError(f"A label joins entities {fact.h} and {fact.t}, which are not both in vertexSet.")
    heads, tails = vertices[fact.h], vertices[fact.t]
    pairs = [(head, tail) for head in heads for tail in tails if sentence_of[head] == sentence_of[tail]]
    return (Link(head, tail, names.get(fact.r, fact.r)) for head, tail in pairs or [(heads[0], tails[0])])


def _place(mention: _Mention, words: list[list[tuple[int, int]]]) -> tuple[int, int]:
    first, last = mention.pos
    if not (0 <= mention.sent_id < len(words) and 0 <= first < last <= len(words[mention.sent_id])):
        raise InputError(
            f"The tokens {first}:{last} are not in sentence {mention.sent_id}. Count from 0, with exclusive ends."
        )
    covered = [word for word in words[mention.sent_id][first:last] if word[0] < word[1]]
    if not covered:
        raise InputError(f"The tokens {first}:{last} of sentence {mention.sent_id} are white space. Correct them.")
    return covered[0][0], covered[-1][1]


def _joined(sentences: list[list[str]]) -> tuple[str, list[list[tuple[int, int]]]]:
    """The text as a person would have typed it, and where each token stands. A blank token takes no room."""
    parts, places, at = list[str](), list[list[tuple[int, int]]](), 0
    for tokens in sentences:
        places.append([])
        tight, quoting = True, False
        if at:
            parts.append(" ")
            at += 1
        for token in map(str.strip, tokens):
            if token:
                closes = token == '"' and quoting
                quoting ^= token == '"'
                possessive = token == "'" and bool(parts) and parts[-1].endswith("s")
                gap = "" if tight or closes or possessive or _HUGS_LEFT.fullmatch(token) else " "
                parts.append(gap + token)
                at += len(parts[-1])
                tight = token in _HUGS_RIGHT or (token == '"' and quoting)
            places[-1].append((at - len(token), at))
    return "".join(parts), places
