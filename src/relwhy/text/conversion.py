"""From any file to any format that can hold its content. Documents become mentions by their sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, count, islice
from pathlib import Path

from relwhy.errors import InputError
from relwhy.formats import FACT_FORMATS, Item, PathPair, Skipped, read_inputs, write_facts
from relwhy.formats.annotations import DOCUMENT_FORMATS, MENTION_FORMATS, write_documents, write_mentions
from relwhy.formats.documents import write_document_records
from relwhy.formats.output import Out, output
from relwhy.formats.regroup import documents_of, mentions_of_fact
from relwhy.formats.source import Record
from relwhy.formats.triples import SourcedTriple
from relwhy.records import Document, Fact, Mention, Triple
from relwhy.text.pairs import mentions_of
from relwhy.text.sentences import sentences_of


def convert_file(path: str | Path, out: Out, format: str, skipped: Skipped, *, overwrite: bool = False) -> int:
    """The number of records read. The first one decides whether JSON Lines and tables get mentions, texts or facts."""
    read, counter = read_inputs(path, skipped), count()
    first = next(read, None)
    items = (item for item, _ in zip(chain([first] if first else [], read), counter, strict=False))
    if format in DOCUMENT_FORMATS:
        documents = documents_of(_texts(items, path), Path(path).stem)
        write_documents(_begun(map(_with_sentences, documents)), out, format, overwrite=overwrite)
    elif format not in MENTION_FORMATS or (format in FACT_FORMATS and isinstance(first, Triple | PathPair)):
        write_facts(_begun(_facts(items, path)), out, format, overwrite=overwrite)
    else:
        with output(out, overwrite=overwrite) as file:
            if format in FACT_FORMATS and isinstance(first, Document) and first.links is None:
                write_document_records(documents_of(_texts(items, path), Path(path).stem), file, format)
            else:
                write_mentions(_begun(_mentions(items, path)), file, format)
    return next(counter)


def _begun(records: Iterator[Record]) -> Iterator[Record]:
    """Take the first record now, so that a refusal comes before any header is printed."""
    return chain(list(islice(records, 1)), records)


def _with_sentences(document: Document) -> Document:
    return replace(document, sentences=tuple(sentences_of(document)))


def _texts(items: Iterable[Item], path: str | Path) -> Iterator[Document | Mention]:
    for item in items:
        if isinstance(item, SourcedTriple):
            yield from mentions_of_fact(item.fact)
        elif isinstance(item, Document | Mention):
            yield item
        else:
            raise InputError(f"{path} holds facts without sentences. Convert it to one of {', '.join(FACT_FORMATS)}.")


def _mentions(items: Iterable[Item], path: str | Path) -> Iterator[Mention]:
    for item in _texts(items, path):
        if isinstance(item, Document) and item.entities is None:
            raise InputError(f"{item.name} marks no entities. Let `relwhy extract` find them, and convert its facts.")
        yield from mentions_of(item) if isinstance(item, Document) else [item]


def _facts(items: Iterable[Item], path: str | Path) -> Iterator[Fact]:
    for item in items:
        if isinstance(item, SourcedTriple):
            yield item.fact
        elif isinstance(item, Triple):
            yield Fact(item.relation, item.subject, item.object, item.confidence, status="given")
        elif isinstance(item, PathPair):
            yield from (Fact(label, item.subject, item.object, 1.0, status="given") for label in item.labels or ())
        else:
            raise InputError(f"{path} holds texts, and this format is for facts. Get them with `relwhy extract`.")
