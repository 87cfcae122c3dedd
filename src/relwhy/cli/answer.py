from pathlib import Path
from typing import TYPE_CHECKING

import click

from relwhy.cli import _options, _project
from relwhy.cli._words import agreement_line, command

if TYPE_CHECKING:
    from relwhy.feedback.answers import Grade


@click.command()
@_options.project
@click.argument("source", metavar="FILE|ID")
@click.argument("grade", type=_options.grades, required=False)
@click.option("--annotator", metavar="NAME", help="Who answered, where the file does not say.")
@_options.skip_bad
@_options.as_json
def answer(
    folder: Path, source: str, grade: "Grade | None", annotator: str | None, skip_bad: bool, as_json: bool
) -> None:
    """Record answers, and show which facts changed.

    FILE is CSV, xlsx or JSON Lines with an id and an answer in each row, or - for standard input.
    Instead of a file, give one question's ID and your answer.
    """
    from relwhy.cli._output import print_notes
    from relwhy.formats import Skipped
    from relwhy.project import Answer

    if not grade and source.isalnum() and not Path(source).exists():
        raise click.UsageError(f"There is no file {source}. If that is a question's id, put your answer after it.")
    project, skipped = _project.open_project(folder), Skipped(skip_bad)
    answers = [Answer(source, grade)] if grade else project.read_answers(source, skipped)
    print_notes(skipped.report())
    _project.print_round(project, project.record(*answers, annotator=annotator), as_json)
    if len({each.annotator for each in answers}) > 1:
        each_one = command("history", folder, "--annotators")
        print_notes([f"{agreement_line(project.agreement())} For each annotator: {each_one}"])
