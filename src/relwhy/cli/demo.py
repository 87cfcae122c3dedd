from pathlib import Path
from typing import TYPE_CHECKING

import click

from relwhy.cli import _options
from relwhy.cli._words import command

if TYPE_CHECKING:
    from relwhy.project import Project

INFERRED = ("owns", "Halcyon Group", "Quillon Optics")
DENIED = ("owns", "Halcyon Group", "Tidewell Energy")


@click.command()
@click.argument("folder", metavar="[DIR]", type=click.Path(file_okay=False, path_type=Path), default="relwhy-demo")
@_options.as_json
def demo(folder: Path, as_json: bool) -> None:
    """Build a sample project, and show its facts and their reasons."""
    from relwhy.cli._output import console, print_json
    from relwhy.project.demo import build_demo

    with console(stderr=True).status("Reading the sample and learning"):
        project = build_demo(folder)
    if as_json:
        print_json(project.facts())
    else:
        _tour(project)


def _tour(project: "Project") -> None:
    from relwhy.cli._chains import print_explanation
    from relwhy.cli._facts import print_facts
    from relwhy.cli._output import console, printable

    def heading(text: str) -> None:
        console().print(f"\n{printable(text)}\n", style="bold")

    folder, overview = project.path, project.overview()
    sources = f"{overview.documents} stories in {folder / 'news'} and {overview.rules} rules in {folder / 'rules.txt'}"
    heading(f"From {sources}, with no labels: {overview.facts} facts. One of each relation:")
    print_facts(fact for relation in overview.relations for fact in project.facts(relation)[:1])
    for title, fact in {"A fact that no sentence states:": INFERRED, "And a rumour:": DENIED}.items():
        heading(title)
        print_explanation(project.why(*fact, limit=1), project.fact(*fact))
    heading("Next:")
    steps = {
        ("facts", folder): "all the facts",
        ("why", folder, "founded", "Maren Okafor", "Tidewell Energy"): "the reasons for one",
        ("ask", folder, "-n", 3): "the questions that would teach it most",
        ("serve", folder): "review it all in your browser",
    }
    for words, purpose in steps.items():
        console().print(printable(f"  {command(*words)}  # {purpose}"))
