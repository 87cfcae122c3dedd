from pathlib import Path

import click

from relwhy.cli import _options, _project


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
        return
    rows = (
        (each.mentions, each.type, each.id, "; ".join(name for name in each.names if name != each.id)) for each in found
    )
    print_table(("mentions", "type", "entity", "also called"), rows)
