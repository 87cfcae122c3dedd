from pathlib import Path

import click

from relwhy.cli import _options, _project
from relwhy.cli._words import command, count


@click.command()
@_options.project
@click.option(
    "--beliefs",
    type=click.Choice(["default", "factorisation"]),
    default="default",
    help="The model of the beliefs. Matrix factorisation is a baseline that reads no words.",
)
@_options.as_json
def learn(folder: Path, beliefs: str, as_json: bool) -> None:
    """Fit beliefs to the documents, known facts, rules and answers."""
    from relwhy.cli._output import print_json, print_lines, print_notes
    from relwhy.cli._progress import progress
    from relwhy.cli._rules import unmatched_lines
    from relwhy.cli._tables import print_table

    project = _project.open_project(folder)
    with progress("Learning") as update:
        overview = project.learn(beliefs=beliefs, progress=update)
    for report in project.unmatched_rules():
        print_notes(f"{folder / 'rules.txt'}, line {report.line}: {line}" for line in unmatched_lines(report))
    if as_json:
        print_json([overview])
        return
    numbers = overview.mentions, overview.known_facts, overview.rules, overview.answers
    used = ", ".join(map(count, numbers, ("mention", "known fact", "rule", "answer")))
    print_lines([f"{count(overview.facts, 'fact')} from {used}"])
    if not overview.relations:
        print_lines([f"There are no relations yet. Name some in {folder / 'rules.txt'}, and learn again."])
        return
    print_table(("facts", "relation"), ((number, name) for name, number in overview.relations.items()))
    if others := overview.reader_relations:
        listed = ", ".join(f"{name} ({others[name]:,})" for name in sorted(others))
        print_lines(["", f"The reader also found these, for your rules and for facts --relation: {listed}", ""])
    print_lines([f"List them: {command('facts', folder)}", f"Review them: {command('serve', folder)}"])
