"""Marking a raw document's sentences and entities."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from relwhy.formats.kinds import MARKDOWN
from relwhy.formats.source import suffix_of
from relwhy.records import Document, Entity, Span
from relwhy.text.edges import trimmed
from relwhy.text.markdown import prose
from relwhy.text.names import agree_on_types, merge_names, missed_surnames, without_translations
from relwhy.text.pronouns import pronouns_in
from relwhy.text.sentences import sentences_of, shift, split_sentences
from relwhy.text.taggers import Tagger

_OPENING = re.compile(r"[*_`\[]*\Z")


def readable(document: Document) -> str:
    """The text that models should see: Markdown has spaces for its markup, so every offset stays."""
    return prose(document.text) if suffix_of(Path(document.name)) in MARKDOWN else document.text


def find_entities(documents: Sequence[Document], tagger: Tagger, local_names: bool) -> list[Document]:
    """With `local_names`, a bare surname gets an identity that no other document shares."""
    texts = [readable(document) for document in documents]
    splits = [document.sentences or _sentences(document, text) for document, text in zip(documents, texts, strict=True)]
    tagged = iter(tagger.tag([text[s.start : s.end] for text, split in zip(texts, splits, strict=True) for s in split]))
    marked = []
    for document, text, sentences in zip(documents, texts, splits, strict=True):
        found = [shift(entity, sentence.start) for sentence in sentences for entity in next(tagged)]
        entities = settled(replace(document, text=text, sentences=sentences), found, local_names)
        marked.append(replace(document, sentences=sentences, entities=entities))
    return marked


def settled(document: Document, tagged: Iterable[Entity], local_names: bool) -> tuple[Entity, ...]:
    """What a tagger found, trimmed and merged by name, with the surnames and pronouns that stand for its people."""
    found = [entity for entity in (trimmed(entity, document.text) for entity in tagged) if entity]
    found += missed_surnames(document.text, found)
    found = list(without_translations(document.text, sorted(found, key=lambda entity: entity.start)))
    named = agree_on_types(merge_names(found, document.name if local_names else None))
    return (*named, *pronouns_in(sentences_of(replace(document, entities=named))))


def _sentences(document: Document, text: str) -> tuple[Span, ...]:
    """A sentence that opens with emphasis or a link keeps the marks."""
    sentences = []
    for sentence in split_sentences(text):
        opening = _OPENING.search(document.text, max(sentence.start - 4, 0), sentence.start)
        start = opening.start() if opening and text[opening.start()].isspace() else sentence.start
        sentences.append(Span(start, sentence.end, document.text[start : sentence.end]))
    return tuple(sentences)
