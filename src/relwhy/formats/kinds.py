"""Telling from a file's content whether it holds documents, mentions, known facts or path tuples."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Literal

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
from relwhy.formats.skipped import UnreadableError
from relwhy.formats.source import Source
from relwhy.formats.triples import TRIPLE, triple_from
from relwhy.records import Document, Mention, Triple

Item = Document | Mention | Triple | PathPair
Expect = Literal["mentions", "documents"] | None

MARKDOWN = (".md", ".markdown")
PROSE = {".pdf": read_pdf, ".docx": read_docx, ".html": read_html, ".htm": read_html, ".xhtml": read_html}
_PAIRS = ({"head", "tail"}, {"h", "t"}, {"head_start", "tail_start"}, {"subj_start", "obj_start"})
_NO_KIND = "A record needs text, for a document or a mention; or subject, relation and object, for a known fact."


def items_in(source: Source, name: str, expect: Expect) -> Iterable[Item]:
    """`expect` settles what the content leaves open: whether a text is prose, or a mention that lacks its marks."""
    if source.suffix in PROSE:
        return [PROSE[source.suffix](source, name)]
    if source.suffix in MARKDOWN:
        return [Document(name, source.read())]
    if source.suffix not in WORKBOOKS:
        for fits, read in ((is_fewrel, read_fewrel), (is_nyt, read_nyt), (is_semeval, read_semeval)):
            if fits(source):
                return read(source)
        if is_json(source):
            return _json_items(source, name, expect)
    if table := table_in(source, TRIPLE, MENTION, DOCUMENT):
        return _table_items(table, name, expect)
    if _are_mentions([line for line in re.split(r"[\r\n]+", source.head, maxsplit=50)[:50] if line.strip()], expect):
        return source.parse(source.filled_lines(), parse_marked)
    return [Document(name, source.read())]


def _are_mentions(texts: list[str], expect: Expect) -> bool:
    brackets = expect != "documents" or len(texts) > 2  # A line of prose may happen to hold two pairs of them.
    return expect == "mentions" or 2 * sum(is_marked(text, brackets=brackets) for text in texts) > len(texts)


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


def _table_items(table: Table, name: str, expect: Expect) -> Iterator[Item]:
    header = table.header(TRIPLE) or table.header(DOCUMENT)
    kind = _kind(tuple(header.cells)) if header else TRIPLE
    if expect == "mentions" or kind is MENTION or (kind is DOCUMENT and _are_mentions(table.column(MENTION), expect)):
        yield from table.source.parse(table.records(MENTION), mention_from_row)
    elif kind is DOCUMENT:
        with record_names(name) as name_of:
            yield from table.source.parse(table.records(kind), lambda row: document_from(row, name_of(row.get("id"))))
    elif not header and table.has_sentences(3):
        raise UnreadableError(f"{table.source.name} lacks a column. {TRIPLE.advice}")
    else:
        yield from table.source.parse(table.records(TRIPLE), triple_from)


def _json_items(source: Source, name: str, expect: Expect) -> Iterator[Item]:
    records = json_records(source)
    first = list(islice(records, 20))
    keys = {key for _, record in first for key in record}
    if first and expect != "mentions" and not keys & {"vertexSet", "data"} and not _kind(tuple(keys)):
        raise UnreadableError(f"{source.name}, line {first[0][0]}: {_NO_KIND}")
    relations = full_names(source.path) if "vertexSet" in keys else {}

    def parse(record: Row) -> Item:
        if "vertexSet" in record:
            return from_docred(record, relations)
        if isinstance(record.get("data"), dict) and "text" not in record:
            return from_label_studio(record, name_of(record.get("id")))
        kind = _kind(tuple(record))
        if kind is MENTION or _is_mention(record, expect):
            return mention_from(record)
        if kind is TRIPLE:
            return triple_from(TRIPLE.row(record))
        if kind is DOCUMENT:
            row = DOCUMENT.row(record)
            return document_from(row, name_of(row.get("id")))
        raise InputError(_NO_KIND)

    with record_names(name) as name_of:
        yield from source.parse(chain(first, records), parse)


def _is_mention(record: Row, expect: Expect) -> bool:
    if isinstance(record.get("head") or record.get("tail"), dict):
        return True
    if expect == "mentions":
        return "entities" not in record
    return is_marked(str(record.get("text")), brackets="label" in record)
