from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@click.argument("entity")
@click.argument("new")
@click.option("--name", help="The mentions that are spelled so.")
@click.option("--document", "documents", multiple=True, help="The mentions in this document; may be repeated.")
@_options.annotator
@_options.as_json
def split(
    folder: Path,
    entity: str,
    new: str,
    name: str | None,
    documents: tuple[str, ...],
    annotator: str | None,
    as_json: bool,
) -> None:
    """Make some mentions of ENTITY an entity of their own, NEW."""
    from relwhy.project import Split

    project = _project.open_project(folder)
    _project.print_round(project, project.record(Split(entity, new, name, documents), annotator=annotator), as_json)
