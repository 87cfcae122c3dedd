from pathlib import Path

import click

from relwhy.cli import _options, _project
from relwhy.cli._words import count


@click.command()
@_options.project
@click.argument("names", metavar="DOCUMENT...", nargs=-1, required=True)
@_options.as_json
def remove(folder: Path, names: tuple[str, ...], as_json: bool) -> None:
    """Take documents out of a project. Your own files stay.

    DOCUMENT is a name from `relwhy documents`, or a file or folder that was added.
    """
    from relwhy.cli._output import print_json, print_lines

    removed = _project.open_project(folder).remove(*names)
    if as_json:
        print_json([{"removed": removed}])
    else:
        print_lines([f"Removed {count(removed, 'document')}."])
