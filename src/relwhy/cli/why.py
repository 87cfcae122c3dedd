from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@click.argument("relation")
@click.argument("x")
@click.argument("y")
@click.option("-n", "limit", type=click.IntRange(min=1), default=3, help="The most chains to show.")
@_options.as_json
def why(folder: Path, relation: str, x: str, y: str, limit: int, as_json: bool) -> None:
    """Show why RELATION(X, Y) is believed, or why it is not."""
    from relwhy.cli._chains import chain_records, print_explanation
    from relwhy.cli._output import print_json

    project = _project.open_project(folder)
    explanation, fact = project.why(relation, x, y, limit), project.fact(relation, x, y)
    if as_json:
        print_json(chain_records(explanation, fact))
    else:
        print_explanation(explanation, fact)
    _project.note_if_out_of_date(project)
