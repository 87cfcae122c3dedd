from pathlib import Path

import click

from relwhy.cli import _options, _project
from relwhy.cli._words import command

FIRST_DRAW = 20


@click.command()
@_options.project
@click.option(
    "-n",
    "number",
    type=click.IntRange(min=0),
    help=f"How many facts to draw.  [default: {FIRST_DRAW} at first, then 0]",
)
@click.option("--relation", help="Draw from this relation only.")
@_options.questions_out
@_options.overwrite
@_options.as_json
def audit(
    folder: Path, number: int | None, relation: str | None, out: Path | None, overwrite: bool, as_json: bool
) -> None:
    """Draw random facts to check, and show their precision.

    Record the checks with `relwhy answer`. They measure the beliefs, and never change them.
    """
    import msgspec

    from relwhy.cli._output import print_json, print_notes
    from relwhy.cli._questions import put
    from relwhy.cli._tables import print_table

    project = _project.open_project(folder)
    measured = project.precision()
    if number is None:
        number = 0 if measured and not (out or relation) else FIRST_DRAW
    if number:
        put(questions := project.audit(number, relation), folder, out, overwrite, as_json)
        print_notes([] if questions else ["There is no fact left to check."])
    if as_json:
        print_json({"kind": "precision", **msgspec.to_builtins(row)} for row in measured)
    elif measured:
        rows = (
            (row.relation or "(all)", row.threshold, row.checked, row.precision, f"{row.low:.2f} to {row.high:.2f}")
            for row in measured
        )
        print_table(("relation", "at least", "checked", "precision", "95% interval"), rows)
    elif not number:
        print_notes([f"No fact has been checked yet. Draw some: {command('audit', folder, '-n', FIRST_DRAW)}"])
    _project.note_if_out_of_date(project)
