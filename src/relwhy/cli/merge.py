from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@click.argument("entity")
@click.argument("into")
@_options.annotator
@_options.as_json
def merge(folder: Path, entity: str, into: str, annotator: str | None, as_json: bool) -> None:
    """Make ENTITY one with INTO, under the name INTO."""
    from relwhy.project import Merge

    project = _project.open_project(folder)
    _project.print_round(project, project.record(Merge(entity, into), annotator=annotator), as_json)
