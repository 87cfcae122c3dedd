from pathlib import Path

import click

from relwhy.cli import _options

_FORMATS = (
    *("jsonl", "csv", "tsv", "marked", "semeval", "semeval-answers", "opennre", "fewrel", "tacred"),
    *("brat", "label-studio", "docred", "parquet", "turtle", "neo4j"),
)


@click.command()
@click.argument("source", metavar="INPUT", type=click.Path(allow_dash=True))
@click.option("--to", "format", required=True, type=click.Choice(_FORMATS, case_sensitive=False), help="The format.")
@click.option("--out", type=click.Path(path_type=Path), help="A file, or a folder for brat and neo4j.")
@_options.overwrite
@_options.skip_bad
@_options.as_json
def convert(source: str, format: str, out: Path | None, overwrite: bool, skip_bad: bool, as_json: bool) -> None:
    """Write mentions, documents or facts in another format.

    INPUT is a file, a folder, or - for standard input. Its format is told from its content.
    Without --out, the result is printed.
    """
    import io
    import sys

    from relwhy.cli._output import print_json, print_notes
    from relwhy.formats import Skipped
    from relwhy.text.conversion import convert_file

    out = None if out == Path("-") else out
    if out is None and format in ("brat", "neo4j", "parquet"):
        raise click.UsageError(f"{format} cannot be printed. Say where to write it with --out.")
    wrapped = io.BytesIO() if as_json and out is None and format not in ("jsonl", "opennre", "fewrel") else None
    skipped = Skipped(skip_bad)
    records = convert_file(source, out or wrapped or sys.stdout.buffer, format, skipped, overwrite=overwrite)
    print_notes(skipped.report())
    if wrapped:
        print_json([{"format": format, "records": records, "text": wrapped.getvalue().decode("utf-8-sig")}])
    elif out and as_json:
        print_json([{"format": format, "records": records, "out": str(out)}])
    elif out:
        print_notes([f"Converted {records:,} record{'s' * (records != 1)} to {out}."])
