from typing import TYPE_CHECKING

import click

from relwhy.cli import _options

if TYPE_CHECKING:
    from relwhy.reader.evaluation import Evaluation


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option("--model", default="nominals", help="A folder, a hub id or a bundled name.")
@_options.max_words
@_options.threads
@_options.skip_bad
@_options.as_json
def evaluate(
    data: tuple[str, ...], model: str, max_words: int | None, threads: int | None, skip_bad: bool, as_json: bool
) -> None:
    """Score a reader's labels and rationales on labelled data."""
    from relwhy.cli._output import print_json, print_notes
    from relwhy.cli._progress import progress
    from relwhy.formats import Skipped
    from relwhy.reader import Reader
    from relwhy.text.pairs import read_pairs

    skipped = Skipped(skip_bad)
    reader = Reader.load(model, threads, max_words)
    with progress("Reading") as update:
        result = reader.evaluate((mention for path in data for mention in read_pairs(path, skipped)), progress=update)
    print_notes(skipped.report())
    if as_json:
        print_json([result])
    else:
        show(result)


def show(result: "Evaluation") -> None:
    from rich.table import Column, Table

    from relwhy.cli._output import console, printable

    out, measures = console(), result.rationale
    numbers = (Column(name, justify="right") for name in ("Precision", "Recall", "F1", "Support"))
    table = Table("Relation", *numbers, "Commonest rationales", box=None, pad_edge=False)
    for relation, score in result.relations.items():
        figures = (f"{figure:.1f}" for figure in (score.precision, score.recall, score.f1))
        words = ", ".join(list(measures.commonest.get(relation, ()))[:3])
        table.add_row(printable(relation), *figures, str(score.support), words)
    out.print(table, soft_wrap=False)
    if result.unseen_relations:
        out.print(printable(f"Not in the model, so counted as missed: {', '.join(result.unseen_relations)}"))
    if result.confusions:
        out.print("\nCommonest confusions", style="bold")
    for confusion in result.confusions[:5]:
        out.print(printable(f"{confusion.count:6}  {confusion.true} taken for {confusion.predicted}"))

    out.print("\nRationales", style="bold")
    out.print(f"  Length: {measures.length:.1f} words; {measures.empty:.0%} are empty")
    out.print(
        f"  Sufficiency: {measures.sufficiency:.1%} give the label alone (the entities: {measures.entities_alone:.1%})"
    )
    if measures.comprehensiveness is not None:
        out.print(
            f"  Comprehensiveness: erasing them lowers the label's probability by {measures.comprehensiveness:.2f}"
        )
    if overlap := measures.overlap:
        out.print(f"  Overlap with the data's own: precision {overlap.precision:.1f}, recall {overlap.recall:.1f}")
    summary = f"\nMacro-F1 {result.macro_f1:.2f}, micro-F1 {result.micro_f1:.2f} on {result.mentions:,} mentions"
    out.print(f"{summary}; calibration error {result.calibration_error:.3f}", style="bold")
