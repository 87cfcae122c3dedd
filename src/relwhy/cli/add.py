from pathlib import Path
from typing import Any

import click

from relwhy.cli import _options
from relwhy.cli._words import command, count


@click.command()
@_options.project
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True, allow_dash=True))
@click.option("--model", help="A model's folder, hub id or bundled name, or none.  [default: as before, or wiki]")
@click.option(
    "--entities",
    metavar="SOURCE",
    help="A term list, a spaCy pipeline, a Hugging Face token classifier, or wiki; none for the model's own tagger.  "
    "[default: as before, or none]",
)
@click.option("--ignore-labels", is_flag=True, help="Do not take the files' labels as known facts.")
@click.option("--scheduler", metavar="ADDRESS", help="Read on the Dask cluster with this scheduler.")
@_options.threads
@_options.skip_bad
@_options.as_json
def add(folder: Path, files: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Add documents or known facts to a project, or start one.

    FILE is a file or folder of documents, mentions or known facts, or - for standard input. A changed file replaces
    its earlier self. After an interruption, the same command carries on where it stopped.
    """
    from relwhy.cli._output import console, print_json, print_lines, print_notes
    from relwhy.formats import Skipped
    from relwhy.project import Project

    project = Project(folder, create=True)
    with console(stderr=True).status("Reading") as status:
        added = project.add(*files, progress=lambda done: status.update(f"Read {done:,} records"), **options)
    print_notes(Skipped(True, added.bad_records, list(added.bad_examples), list(added.skipped)).report())
    if as_json:
        print_json([added])
        return
    outcomes = {"added": added.added, "replaced": added.replaced, "unchanged": added.unchanged}
    lines = [", ".join(f"{count(number, 'file')} {how}" for how, number in outcomes.items() if number)]
    if added.added or added.replaced:
        lines[0] += f": {count(added.mentions, 'mention')}, {count(added.known_facts, 'known fact')}"
        if not (added.mentions or added.known_facts):
            lines.append("No sentence has two entities. Give the names to look for with --entities TERMS.csv.")
        elif not project.learned:
            lines.append(f"Next: write rules in {folder / 'rules.txt'}, then run: {command('learn', folder)}")
    print_lines(lines if lines[0] else ["Nothing was added."])
