from pathlib import Path
from typing import TYPE_CHECKING

import click

from relwhy.cli import _options, _project

if TYPE_CHECKING:
    from relwhy.feedback.answers import Grade


@click.command()
@_options.project
@click.argument("relation")
@click.argument("x")
@click.argument("y")
@click.argument("grade", type=_options.grades)
@_options.annotator
@_options.as_json
def judge(folder: Path, relation: str, x: str, y: str, grade: "Grade", annotator: str | None, as_json: bool) -> None:
    """Say whether the fact RELATION(X, Y) is true."""
    from relwhy.project import Answer

    project = _project.open_project(folder)
    question = project.question_on_fact(relation, x, y)
    _project.print_round(project, project.record(Answer(question.id, grade), annotator=annotator), as_json)
