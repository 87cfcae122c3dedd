from pathlib import Path

import click

from relwhy.cli import _options, _project


@click.command()
@_options.project
@click.option("-n", "number", type=click.IntRange(min=1), default=10, help="How many questions.")
@click.option(
    "--strategy",
    default="default",
    help="Or else: talk, uncertain, certain, random, random-groups or facts.",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, help="For the random strategy.")
@_options.questions_out
@_options.overwrite
@_options.as_json
def ask(folder: Path, number: int, strategy: str, seed: int, out: Path | None, overwrite: bool, as_json: bool) -> None:
    """Ask the questions that are most worth answering."""
    from relwhy.cli._output import print_notes
    from relwhy.cli._questions import put

    project = _project.open_project(folder)
    questions = project.ask(number, strategy, seed=seed)
    put(questions, folder, out, overwrite, as_json)
    if not questions:
        print_notes([f"There is nothing to ask. Add documents, or name relations in {folder / 'rules.txt'}."])
    _project.note_if_out_of_date(project)
