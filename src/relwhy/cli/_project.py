"""What the commands on a project share."""

import gc
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from relwhy.feedback.agreement import Agreement
    from relwhy.project import Project
    from relwhy.records import Fact, Triple

CHANGES_SHOWN = 10

folder = click.argument("folder", metavar="PROJECT", type=click.Path(file_okay=False, path_type=Path))
grades = click.Choice(["yes", "weakly", "unsure", "barely", "no"], case_sensitive=False)
annotator = click.option("--annotator", metavar="NAME", help="Who says so, for the history.")
questions_out = click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write a .csv, .tsv or .jsonl file to fill in."
)


def open_project(folder: Path) -> "Project":
    from relwhy.project import Project

    gc.set_threshold(100_000)  # Looking for garbage among a corpus's new objects doubles the time to load it.
    project = Project(folder)
    click.get_current_context().call_on_close(project.close)
    return project


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def arrow(fact: "Fact | Triple") -> str:
    return f"{fact.subject} -[{fact.relation}]-> {fact.object}"


def command(*words: object) -> str:
    """A command line that can be pasted."""
    return shlex.join(["relwhy", *map(str, words)])


def agreement_line(agreement: "Agreement") -> str:
    if agreement.alpha is None:
        return "Agreement is unknown until two annotators answer the same question."
    return f"Agreement is {agreement.alpha:.2f} (Krippendorff's alpha: 1 is full agreement, 0 is chance)."


def note_if_out_of_date(project: "Project") -> None:
    from relwhy.cli._output import print_notes

    if reason := project.out_of_date():
        print_notes([f"The facts are out of date: {reason}. Run: {command('learn', project.path)}"])


def print_round(project: "Project", round_: int, as_json: bool) -> None:
    """What was recorded, and the facts that it changed."""
    from relwhy.cli._output import print_json
    from relwhy.cli._tables import print_lines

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
