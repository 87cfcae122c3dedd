from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@click.argument("target", metavar="[ID]", required=False)
@click.option("--annotator", metavar="NAME", help="Who takes it back. With no ID, take back their own last round.")
@_options.as_json
def undo(folder: Path, target: str | None, annotator: str | None, as_json: bool) -> None:
    """Take back feedback: the last round, or ID.

    ID is an entry's number in `relwhy history`, or a question's id. Taking back an undo restores its entry.
    """
    project = _project.open_project(folder)
    _project.print_round(project, project.undo(target and target.removeprefix("#"), annotator), as_json)
