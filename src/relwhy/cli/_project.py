"""What the commands on a project share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from relwhy.cli._words import arrow, command, count

if TYPE_CHECKING:
    from relwhy.project import Project

CHANGES_SHOWN = 10


def open_project(folder: Path) -> "Project":
    from relwhy.project import Project

    project = Project(folder)
    click.get_current_context().call_on_close(project.close)
    return project


def note_if_out_of_date(project: "Project") -> None:
    from relwhy.cli._output import print_notes

    if reason := project.out_of_date():
        print_notes([f"The facts are out of date: {reason}. Run: {command('learn', project.path)}"])


def print_round(project: "Project", round_: int, as_json: bool) -> None:
    """What was recorded, and the facts that it changed."""
    from relwhy.cli._output import print_json, print_lines

    change = project.changes(round_)
    if as_json:
        print_json([change])
        return
    entries = [entry for entry in project.history() if entry.round == round_]
    first = entries[0]
    what = f"#{first.id} {first.kind} {first.summary}" if len(entries) == 1 else f"#{first.id} to #{entries[-1].id}"
    lines = [f"Recorded {what}", f"{count(len(change.added), 'fact')} added, {len(change.withdrawn):,} withdrawn"]
    for sign, facts in (("+", change.added), ("-", change.withdrawn)):
        lines += [f"  {sign} {arrow(fact)}" for fact in facts[:CHANGES_SHOWN]]
        lines += [f"    and {len(facts) - CHANGES_SHOWN:,} more"] * (len(facts) > CHANGES_SHOWN)
    print_lines(lines)
