from pathlib import Path

import click

from relwhy.cli import _options, _project
from relwhy.cli._words import command


@click.command()
@_options.project
@click.option("--suggest", is_flag=True, help="Propose new rules instead, ready for rules.txt.")
@click.option("-n", "limit", type=click.IntRange(min=1), default=20, help="How many to propose.")
@_options.as_json
def rules(folder: Path, suggest: bool, limit: int, as_json: bool) -> None:
    """Show each rule's coverage and conflicts, or suggest rules."""
    from relwhy.cli._output import print_json, print_lines, print_notes
    from relwhy.cli._rules import report_lines, suggestion_lines

    project = _project.open_project(folder)
    suggestions, reports = (project.suggest(limit), []) if suggest else ([], project.rules())
    if as_json:
        print_json([*suggestions, *reports])
    elif suggestions or reports:
        print_lines(line for suggestion in suggestions for line in suggestion_lines(suggestion))
        print_lines(line for report in reports for line in report_lines(report))
    elif suggest:
        print_notes(["No new rule has enough support. More documents or more answers will bring some."])
    else:
        print_notes([f"{folder / 'rules.txt'} has no rules. Try: {command('rules', folder, '--suggest')}"])
    _project.note_if_out_of_date(project)
