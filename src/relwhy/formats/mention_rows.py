"""Mentions in a table: a text, and each entity by its name, its offsets, or marks in the text."""

import re
from collections.abc import Iterable
from typing import IO, Any

from relwhy.errors import InputError
from relwhy.formats.columns import Columns, Row, listed
from relwhy.formats.jsonl import from_record
from relwhy.formats.rows import write_rows
from relwhy.labels import NO_RELATION
from relwhy.records import Mention

_PARTS = ("start", "end", "type", "id")
_SPELLINGS = {
    "id": "",
    "text": "sentence",
    "head": "head_text head_name e1 entity1 subject",
    "tail": "tail_text tail_name e2 entity2 object",
    **{f"head_{part}": f"e1_{part} entity1_{part}" for part in _PARTS},
    **{f"tail_{part}": f"e2_{part} entity2_{part}" for part in _PARTS},
    "label": "labels relation",
    "rationale": "",
}
MENTION = Columns(
    _SPELLINGS,
    required=("text",),
    advice="Its header must name text, and then head and tail unless the text marks them.",
    positions=("text", "label"),
)


def mention_from_row(row: Row) -> Mention:
    if "text" not in row:
        raise InputError("The text is missing. Fill it in.")
    record: dict[str, Any] = {"text": row["text"], "id": row.get("id")}
    for role in ("head", "tail"):
        span = {part: row[f"{role}_{part}"].strip() for part in _PARTS if f"{role}_{part}" in row}
        if role in row or "start" in span:
            record[role] = span | {"text": row.get(role)}
    if labels := listed(row.get("label"), "|"):
        record["label"] = list(labels) if len(labels) > 1 else labels[0]
    if "rationale" in row:
        record["rationale"] = _words(row["rationale"])
    return from_record(record)


def _words(cell: str) -> list[object]:
    """Words parted by "|". We write each with its start, as in "from@17", since a word may stand twice."""
    if not re.search(r"@\d+$", cell):
        return list(listed(cell, "|"))
    placed = re.findall(r"(?s)(.+?)@(\d+)(?:\||$)", cell)
    return [{"start": int(start), "end": int(start) + len(word), "text": word} for word, start in placed]


def write_mention_rows(mentions: Iterable[Mention], out: IO[bytes], format: str) -> None:
    def row(mention: Mention) -> list[object]:
        pair = (mention.head, mention.tail)
        parts = [getattr(entity, part) for entity in pair for part in _PARTS]
        label = None if mention.label is None else "|".join(mention.labels) or NO_RELATION
        words = "|".join(f"{word.text}@{word.start}" for word in mention.rationale or ())
        return [mention.id, mention.text, mention.head.text, mention.tail.text, *parts, label, words]

    write_rows(out, list(_SPELLINGS), map(row, mentions), format)
