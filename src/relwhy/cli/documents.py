from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@_options.search
@_options.as_json
def documents(folder: Path, search: str, as_json: bool) -> None:
    """List a project's documents."""
    from relwhy.cli._output import print_json
    from relwhy.cli._tables import print_table

    found = _project.open_project(folder).documents(search)
    if as_json:
        print_json(found)
    else:
        rows = ((document.mentions, document.known_facts, document.name) for document in found)
        print_table(("mentions", "known facts", "document"), rows)
