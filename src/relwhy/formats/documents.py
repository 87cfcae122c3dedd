"""Documents that are records: rows of a table or JSON objects, with a text and any other fields."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from typing import IO, Any

import msgspec

from relwhy.errors import InputError
from relwhy.formats.columns import Columns, Row
from relwhy.formats.jsonl import entities_from, span_record
from relwhy.formats.output import write_json_lines
from relwhy.formats.rows import write_rows
from relwhy.records import Document

_TEXTS = """
content contents body full_text raw_text body_text article_text article sentence abstract document passage paragraph
story review message tweet
"""
DOCUMENT = Columns(
    {"text": _TEXTS, "id": ""},
    required=("text",),
    advice="Its header must name text.",
)


@contextmanager
def record_names(file: str) -> Iterator[Callable[[object], str]]:
    """Names each record by its id, or else its position. The names taken are kept on disk, not in memory."""
    positions = count(1)

    def name(given: object) -> str:
        position = next(positions)
        key = str(position if given in (None, "") else given).strip()
        while not taken.execute("INSERT OR IGNORE INTO names VALUES (?)", (key,)).rowcount:
            key = f"{key}-{position}"
        return f"{file}#{key}"

    with closing(sqlite3.connect("", check_same_thread=False)) as taken:
        taken.execute("CREATE TABLE names (name TEXT PRIMARY KEY) WITHOUT ROWID")
        yield name


def document_from(row: Row, name: str) -> Document:
    fields = dict(row)
    text = fields.pop("text", None) or ""
    if not isinstance(text, str):
        raise InputError("The text is not a string. Put it in quotes.")
    spans = fields.get("entities")
    if isinstance(spans, list) and all(isinstance(span, dict) and "start" in span for span in spans):
        return Document(name, text, fields, entities=entities_from(text, fields.pop("entities")))
    return Document(name, text, fields)


def write_document_records(documents: Iterable[Document], out: IO[bytes], format: str) -> None:
    """A table has one column for all of a document's other fields, as they differ from one document to the next."""
    if format == "jsonl":
        write_json_lines(map(_record, documents), out)
    else:
        rows = ((each.name, each.text, each.fields and msgspec.json.encode(each.fields).decode()) for each in documents)
        write_rows(out, ("id", "text", "fields"), ([cell or "" for cell in row] for row in rows), format)


def _record(document: Document) -> dict[str, Any]:
    record = {"id": document.name, **document.fields, "text": document.text}
    return record if document.entities is None else record | {"entities": list(map(span_record, document.entities))}
