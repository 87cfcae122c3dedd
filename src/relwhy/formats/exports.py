"""Facts for other tools."""

from collections.abc import Iterable
from pathlib import Path
from typing import IO

from relwhy.errors import InputError
from relwhy.formats.citations import Citation, citation_of
from relwhy.formats.neo4j import write_neo4j, write_neo4j_zip
from relwhy.formats.output import Out, output, output_folder, write_json_lines
from relwhy.formats.parquet import write_parquet
from relwhy.formats.rows import write_rows
from relwhy.formats.turtle import Provenance, write_turtle
from relwhy.records import Fact

FACT_FORMATS = {
    "csv": ".csv",
    "tsv": ".tsv",
    "jsonl": ".jsonl",
    "parquet": ".parquet",
    "turtle": ".ttl",
    "neo4j": ".zip",
}
_HEADER = ("subject", "relation", "object", "confidence", "status", "sources", *Citation._fields)


def format_of(path: str | Path) -> str:
    """The format that a file's name asks for."""
    formats = {suffix: name for name, suffix in FACT_FORMATS.items()} | {".json": "jsonl", ".ndjson": "jsonl"}
    if (suffix := Path(path).suffix.lower()) not in formats:
        raise InputError(f"{path} does not tell a format. End its name with {', '.join(FACT_FORMATS.values())}.")
    return formats[suffix]


def write_facts(
    facts: Iterable[Fact], out: Out, format: str, provenance: Provenance | None = None, *, overwrite: bool = False
) -> None:
    """Neo4j's files make a folder, or a zip archive where `out` is a stream or ends in .zip."""
    if format not in FACT_FORMATS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(FACT_FORMATS)}.")
    if format == "neo4j" and isinstance(out, str | Path) and Path(out).suffix != ".zip":
        with output_folder(Path(out), overwrite=overwrite) as folder:
            write_neo4j(facts, folder)
        return
    with output(out, overwrite=overwrite) as file:
        _write(facts, file, format, provenance or Provenance())


def _write(facts: Iterable[Fact], out: IO[bytes], format: str, provenance: Provenance) -> None:
    match format:
        case "jsonl":
            write_json_lines(facts, out)
        case "parquet":
            write_parquet(facts, out, provenance)
        case "turtle":
            write_turtle(facts, out, provenance)
        case "neo4j":
            write_neo4j_zip(facts, out)
        case _:
            write_rows(out, _HEADER, map(_row, facts), format)


def _row(fact: Fact) -> list[object]:
    triple = fact.subject, fact.relation, fact.object
    return [*triple, round(fact.confidence, 4), fact.status, len(fact.evidence), *citation_of(fact)]
