"""A spaCy pipeline component: `nlp.add_pipe("relwhy")` puts each document's facts in `doc._.facts`.

spaCy imports this module whenever it starts, so the rest of relwhy is imported only when the component is made.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec
from spacy.language import Language
from spacy.tokens import Doc

from relwhy.records import Document, Fact, Span

_KEY = "relwhy.facts"


@Language.factory("relwhy", default_config={"model": "wiki"}, assigns=["doc._.facts"])
def make_component(nlp: Language, name: str, model: str) -> "Component":
    Doc.set_extension("facts", getter=_facts, force=True)
    return Component(model)


class Component:
    """Takes the entities and sentences that earlier components found, and finds its own where they found none."""

    def __init__(self, model: str) -> None:
        from relwhy.extraction.observer import Observer
        from relwhy.reader import Reader

        self._observer = Observer(Reader.load(model))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 32) -> Iterator[Doc]:
        from spacy.util import minibatch

        from relwhy.extraction.facts import facts_in

        for batch in minibatch(docs, batch_size):
            for doc, facts in zip(batch, facts_in(self._observer, [_document(doc) for doc in batch]), strict=True):
                doc.user_data[_KEY] = msgspec.json.encode(facts)  # As bytes they survive `to_bytes` and `n_process`.
                yield doc


def _document(doc: Doc) -> Document:
    from relwhy.text.entities import settled
    from relwhy.text.taggers import spacy_entities

    sentences = None
    if doc.has_annotation("SENT_START"):
        sentences = tuple(Span(sentence.start_char, sentence.end_char, sentence.text) for sentence in doc.sents)
    document = Document("doc", doc.text, sentences=sentences)
    if not doc.has_annotation("ENT_IOB"):
        return document
    return replace(document, entities=settled(document, spacy_entities(doc, doc.text), local_names=False))


def _facts(doc: Doc) -> list[Fact]:
    return msgspec.json.decode(doc.user_data.get(_KEY, b"[]"), type=list[Fact])
