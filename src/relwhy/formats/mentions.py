"""Mentions from any file that holds them, its format told from its content."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from relwhy.errors import InputError
from relwhy.formats.fewrel import from_fewrel, is_fewrel, read_fewrel
from relwhy.formats.json_values import is_json, json_records
from relwhy.formats.jsonl import from_record
from relwhy.formats.marked import parse_marked
from relwhy.formats.mention_rows import MENTION, mention_from_row
from relwhy.formats.opennre import from_opennre
from relwhy.formats.rows import table_in
from relwhy.formats.semeval import is_semeval, read_semeval
from relwhy.formats.source import Skipped, Source, opened
from relwhy.formats.tacred import from_tacred
from relwhy.records import Mention


def mention_from(record: Mapping[str, Any]) -> Mention:
    """A mention from one of our records, or from one of OpenNRE, FewRel or TACRED."""
    try:
        if "subj_start" in record:
            return from_tacred(record)
        if "h" in record and "head" not in record:
            return from_fewrel(record) if isinstance(record["h"], list) else from_opennre(record)
        return from_record(record)
    except InputError as error:
        if record.get("id") is None:
            raise
        raise InputError(f"Record {record['id']!r}: {error}") from None


def read_mentions(path: str | Path, skipped: Skipped | None = None) -> Iterator[Mention]:
    with opened(path, skipped) as source:
        yield from _mentions_in(source)


def _mentions_in(source: Source) -> Iterator[Mention]:
    if is_fewrel(source):
        return read_fewrel(source)
    if is_json(source):
        return source.parse(json_records(source), mention_from)
    if is_semeval(source):
        return read_semeval(source)
    if table := table_in(source, MENTION):
        return source.parse(table.records(MENTION), mention_from_row)
    return source.parse(source.filled_lines(), parse_marked)
