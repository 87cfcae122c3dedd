from pathlib import Path
from typing import TYPE_CHECKING

import click

from relwhy.cli import _options, _project
from relwhy.cli._words import agreement_line, command

if TYPE_CHECKING:
    from relwhy.project import Entry


@click.command()
@_options.project
@click.option("--annotators", is_flag=True, help="Show instead how well the annotators agree, and how long they take.")
@_options.as_json
def history(folder: Path, annotators: bool, as_json: bool) -> None:
    """List all feedback, oldest first."""
    from relwhy.cli._output import print_json, print_lines, print_notes
    from relwhy.cli._tables import print_table

    project = _project.open_project(folder)
    if as_json:
        print_json([project.agreement()] if annotators else project.history())
    elif annotators:
        agreement = project.agreement()
        people = ((each.name or None, each.answers, each.reliability, each.seconds) for each in agreement.annotators)
        print_table(("annotator", "answers", "reliability", "median seconds"), people)
        print_lines([agreement_line(agreement)])
    elif entries := project.history():
        print_table(("id", "time (UTC)", "annotator", "feedback"), map(_row, entries))
    else:
        print_notes([f"There is no feedback yet. Start with: {command('ask', folder)}"])


def _row(entry: "Entry") -> tuple[object, ...]:
    feedback = f"{'(undone) ' * entry.undone}{entry.kind} {entry.summary}"
    return str(entry.id), entry.time[:16].replace("T", " "), entry.annotator or None, feedback
