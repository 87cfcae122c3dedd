"""Telling from a file's content whether it holds documents, mentions, known facts or path tuples."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from relwhy.errors import InputError
from relwhy.formats.cells import WORKBOOKS
from relwhy.formats.columns import Columns, Row
from relwhy.formats.docred import from_docred
from relwhy.formats.documents import DOCUMENT, document_from, record_names
from relwhy.formats.fewrel import is_fewrel, read_fewrel
from relwhy.formats.json_values import is_json, json_records
from relwhy.formats.label_studio import from_label_studio
from relwhy.formats.marked import is_marked, parse_marked
from relwhy.formats.mention_rows import MENTION, mention_from_row
from relwhy.formats.mentions import mention_from
from relwhy.formats.names import full_names
from relwhy.formats.nyt import PathPair, is_nyt, read_nyt
from relwhy.formats.prose import read_docx, read_html, read_pdf
from relwhy.formats.rows import Table, table_in
from relwhy.formats.semeval import is_semeval, read_semeval
from relwhy.formats.source import Source, UnreadableError
from relwhy.formats.triples import TRIPLE, triple_from
from relwhy.records import Document, Mention, Triple

Item = Document | Mention | Triple | PathPair

MARKDOWN = (".md", ".markdown")
PROSE = {".pdf": read_pdf, ".docx": read_docx, ".html": read_html, ".htm": read_html, ".xhtml": read_html}
_PAIRS = ({"head", "tail"}, {"h", "t"}, {"head_start", "tail_start"}, {"subj_start", "obj_start"})
_NO_KIND = "A record needs text, for a document or a mention; or subject, relation and object, for a known fact."


def items_in(source: Source, name: str) -> Iterable[Item]:
    if source.suffix in PROSE:
        return [PROSE[source.suffix](source, name)]
    if source.suffix in MARKDOWN:
        return [Document(name, source.read())]
    if source.suffix not in WORKBOOKS:
        for fits, read in ((is_fewrel, read_fewrel), (is_nyt, read_nyt), (is_semeval, read_semeval)):
            if fits(source):
                return read(source)
        if is_json(source):
            return _json_items(source, name)
    if table := table_in(source, TRIPLE, MENTION, DOCUMENT):
        return _table_items(table, name)
    return _text_items(source, name)


def _text_items(source: Source, name: str) -> Iterable[Item]:
    lines = [line for line in re.split(r"[\r\n]+", source.head)[:50] if line.strip()]
    if 2 * sum(map(is_marked, lines)) > len(lines):
        return source.parse(source.filled_lines(), parse_marked)
    return [Document(name, source.read())]


@lru_cache(256)
def _kind(headings: tuple[str, ...]) -> Columns | None:
    """Beside a text, "from", "type" and "to" are a document's fields, while "subject" and "object" make a fact."""
    names = {heading.strip().casefold() for heading in headings}
    has_text = DOCUMENT.fit(names) or bool(names & {"token", "tokens"})
    if TRIPLE.fit(names) and (not has_text or names >= {"subject", "object"}):
        return TRIPLE
    if has_text and any(pair <= set(MENTION.named(names)) for pair in _PAIRS):
        return MENTION
    return DOCUMENT if DOCUMENT.fit(names) else None


def _table_items(table: Table, name: str) -> Iterator[Item]:
    header = table.header(TRIPLE) or table.header(DOCUMENT)
    kind = (_kind(tuple(header.cells)) if header else None) or TRIPLE
    if header and kind is DOCUMENT:
        column = DOCUMENT.named(header.cells).index("text")
        texts = [cells[column] for cells in header.layout.sample[header.at + 1 :] if cells[column:]]
        kind = MENTION if MENTION.fit(header.cells) and 2 * sum(map(is_marked, texts)) > len(texts) else kind
    rows = table.records(kind)
    if kind is DOCUMENT:
        with record_names(name) as name_of:
            yield from table.source.parse(rows, lambda row: document_from(row, name_of(row.get("id"))))
    else:
        parse: Callable[[Row], Item] = triple_from if kind is TRIPLE else mention_from_row
        yield from table.source.parse(rows, parse)


def _has_an_entity(record: Row) -> bool:
    spans = isinstance(record.get("head") or record.get("tail"), dict)
    return spans or is_marked(str(record.get("text")), brackets="label" in record)


def _json_items(source: Source, name: str) -> Iterator[Item]:
    records = json_records(source)
    first = list(islice(records, 1))
    relations = full_names(source.path) if first and "vertexSet" in first[0][1] else {}

    def parse(record: Row) -> Item:
        if "vertexSet" in record:
            return from_docred(record, relations)
        if isinstance(record.get("data"), dict) and "text" not in record:
            return from_label_studio(record, name_of(record.get("id")))
        kind = _kind(tuple(record))
        if kind is MENTION or _has_an_entity(record):
            return mention_from(record)
        if kind is TRIPLE:
            return triple_from(TRIPLE.row(record))
        if kind is DOCUMENT:
            row = DOCUMENT.row(record)
            return document_from(row, name_of(row.get("id")))
        raise InputError(_NO_KIND)

    if first and not {"vertexSet", "data"} & set(first[0][1]) and not _kind(tuple(first[0][1])):
        first += islice(records, 20)
        if not any(_kind(tuple(record)) for _, record in first):
            raise UnreadableError(f"{source.name}, line {first[0][0]}: {_NO_KIND}")
    with record_names(name) as name_of:
        yield from source.parse(chain(first, records), parse)
