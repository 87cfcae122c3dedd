"""Parquet: one row for each fact, with its sentences nested in it."""

from collections.abc import Iterable
from itertools import islice
from typing import IO, Any

import msgspec

from relwhy.errors import require
from relwhy.formats.turtle import Provenance
from relwhy.records import Fact

_ROW_GROUP = 10_000


def write_parquet(facts: Iterable[Fact], out: IO[bytes], provenance: Provenance) -> None:
    require("tables", "pyarrow")
    import pyarrow as pa
    import pyarrow.parquet as pq

    place = {"start": pa.int64(), "end": pa.int64(), "text": pa.string()}
    span = pa.struct(place)
    marks = {"rationale": pa.list_(span), "subject": span, "object": span}
    about = dict.fromkeys(("stance", "fields", "premise"), pa.string())
    sentences = pa.list_(pa.struct({"document": pa.string(), **place, **marks, **about}))
    names = dict.fromkeys(("subject", "relation", "object"), pa.string())
    columns = {**names, "confidence": pa.float64(), "status": pa.string(), "evidence": sentences, "doubts": sentences}
    schema = pa.schema(columns, metadata={"relwhy": msgspec.json.encode(provenance)})
    rows = map(_row, facts)
    with pq.ParquetWriter(out, schema) as writer:
        while group := list(islice(rows, _ROW_GROUP)):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _row(fact: Fact) -> dict[str, Any]:
    """Documents differ in their fields, so those go as JSON."""
    row: dict[str, Any] = msgspec.to_builtins(fact)
    for sentence in (*row["evidence"], *row["doubts"]):
        sentence["fields"] = msgspec.json.encode(sentence["fields"]).decode()
    return row
