import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from relwhy.cli import _options, _project
from relwhy.cli._words import command, count

if TYPE_CHECKING:
    from relwhy.project import Project

ON_SCREEN = 30


@click.command()
@_options.project
@click.option("--relation", help="Only this relation.")
@click.option("--entity", help="Only facts with this entity as subject or object.")
@_options.search
@click.option("--status", type=click.Choice(["stated", "inferred", "given", "confirmed"]), help="Only such facts.")
@click.option(
    "--min",
    "minimum",
    type=click.FloatRange(0, 1),
    default=0.5,
    help="The least confidence; 0 gives every scored pair.",
)
@click.option("-n", "limit", type=click.IntRange(min=0), help=f"The first N.  [default: all; {ON_SCREEN} on a screen]")
@click.option(
    "--format",
    type=click.Choice(["csv", "tsv", "jsonl", "parquet", "turtle", "neo4j"]),
    help="Export in this format.  [default: told by the name of --out]",
)
@click.option("--out", type=click.Path(path_type=Path), help="Export to this file.")
@_options.overwrite
@_options.as_json
def facts(
    folder: Path, limit: int | None, format: str | None, out: Path | None, overwrite: bool, as_json: bool, **wanted: Any
) -> None:
    """List or export a project's facts, the most believed first."""
    from relwhy.cli._facts import print_facts
    from relwhy.cli._output import print_json, print_notes

    _check_output(format, out, as_json)
    project = _project.open_project(folder)
    found = project.facts(**wanted)
    for_a_screen = sys.stdout.isatty() and not (format or out or as_json)
    chosen = found[: ON_SCREEN if limit is None and for_a_screen else limit]
    if out:
        project.export(chosen, out, format, overwrite=overwrite)
        print_notes([f"Wrote {count(len(chosen), 'fact')} to {out}."])
    elif format or as_json:
        project.export(chosen, sys.stdout.buffer, format or "jsonl")
    elif print_facts(chosen) < len(found):
        print_notes([f"These are {len(chosen):,} of {count(len(found), 'fact')}. See more with -n."])
    if out and as_json:
        print_json([{"out": str(out), "facts": len(chosen)}])
    if not found:
        print_notes([_why_none(project, wanted["entity"])])
    _project.note_if_out_of_date(project)


def _check_output(format: str | None, out: Path | None, as_json: bool) -> None:
    if not out and as_json and format not in (None, "jsonl"):
        raise click.UsageError(f"--json and --format {format} both want standard output. Add --out FILE, or drop one.")
    if not out and format in ("parquet", "neo4j") and sys.stdout.isatty():
        raise click.UsageError(f"--format {format} is not for a screen. Add --out FILE.")


def _why_none(project: "Project", entity: str | None) -> str:
    if entity and not project.identities(entity):
        return f"There is no entity {entity!r}. List them with: {command('entities', project.path)}"
    return f"No facts. Lower --min, add rules, or answer some questions: {command('ask', project.path)}"
