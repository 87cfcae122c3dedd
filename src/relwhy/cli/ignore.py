from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@click.argument("entity")
@_options.annotator
@_options.as_json
def ignore(folder: Path, entity: str, annotator: str | None, as_json: bool) -> None:
    """Leave out every mention of ENTITY, and its facts."""
    from relwhy.project import Ignore

    project = _project.open_project(folder)
    _project.print_round(project, project.record(Ignore(entity), annotator=annotator), as_json)
