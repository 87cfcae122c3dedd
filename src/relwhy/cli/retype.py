from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@click.argument("entity")
@click.argument("type")
@_options.annotator
@_options.as_json
def retype(folder: Path, entity: str, type: str, annotator: str | None, as_json: bool) -> None:
    """Give every mention of ENTITY this TYPE."""
    from relwhy.project import Retype

    project = _project.open_project(folder)
    _project.print_round(project, project.record(Retype(entity, type), annotator=annotator), as_json)
