from pathlib import Path
from typing import TYPE_CHECKING

import click

from relwhy.cli import _options, _project

if TYPE_CHECKING:
    from relwhy.project import EntitySummary


@click.command()
@_options.project
@_options.search
@_options.as_json
def entities(folder: Path, search: str, as_json: bool) -> None:
    """List a project's entities, the most mentioned first."""
    from relwhy.cli._output import print_json
    from relwhy.cli._tables import print_table

    found = _project.open_project(folder).entities(search)
    if as_json:
        print_json(found)
    else:
        print_table(("mentions", "type", "entity"), ((each.mentions, each.type, _names(each)) for each in found))


def _names(entity: "EntitySummary") -> str:
    """In one column, since a single long name would push a second one off the screen."""
    others = "; ".join(name for name in entity.names if name != entity.id)
    return f"{entity.id}  (also: {others})" if others else entity.id
