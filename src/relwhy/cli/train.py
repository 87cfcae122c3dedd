from pathlib import Path
from typing import Any

import click

from relwhy.cli import _options


@click.command()
@click.argument("data", nargs=-1, required=True)
@click.option("--out", type=click.Path(path_type=Path), required=True, help="The folder to write the model to.")
@click.option(
    "--preset",
    type=click.Choice(["fast", "accurate", "paper"]),
    default="fast",
    help="A small transformer, a large one, or the paper's word vectors.  [default: fast]",
)
@click.option("--backbone", help="A Hugging Face encoder; for the paper preset, also a word2vec or GloVe file.")
@click.option("--from", "base", metavar="MODEL", help="Fold DATA into this model as corrections, or train it further.")
@click.option("--rules", type=click.Path(path_type=Path), help="Rules that label the mentions that have no label.")
@click.option("--cues", type=click.Path(path_type=Path), help="A table of the words that signal each relation.")
@click.option("--teacher", metavar="MODEL", help="Also imitate this model, on reworded copies of the sentences.")
@click.option("--dev", metavar="DATA", help="Data to stop and calibrate on.  [default: a tenth of DATA]")
@click.option("--none-label", help="The label that means no relation.  [default: told by its spelling]")
@click.option("--epochs", type=click.IntRange(min=1), help="Passes over the data.  [default: by its size]")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="The same seed gives the same model.  [default: 0]")
@click.option("--credit", help="Who made the data, and its licence, for the model card.")
@_options.max_words
@_options.threads
@_options.skip_bad
@_options.overwrite
@_options.as_json
def train(
    data: tuple[str, ...],
    out: Path,
    rules: Path | None,
    cues: Path | None,
    dev: str | None,
    skip_bad: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Train a reader on labelled files, or on all that a project has learnt.

    After an interruption, the same command carries on where it stopped.
    """
    from relwhy.cli._output import print_json, print_notes
    from relwhy.cli._progress import progress
    from relwhy.formats import Skipped, read_cues
    from relwhy.project import Project, is_project
    from relwhy.reader import Reader
    from relwhy.text.pairs import read_pairs

    skipped = Skipped(skip_bad)
    sources = (Project(path).training_mentions() if is_project(path) else read_pairs(path, skipped) for path in data)
    mentions = [mention for source in sources for mention in source]
    held_out = list(read_pairs(dev, skipped)) if dev else None
    words = read_cues(cues) if cues else None
    print_notes(skipped.report())
    if rules:
        from relwhy.explain.labelling import label_by_rules

        mentions = label_by_rules(mentions, rules)
    with progress("Training") as update:
        reader = Reader.train(mentions, out, dev=held_out, cues=words, progress=update, **options)
    if as_json:
        print_json([{"model": str(out), "labels": reader.labels, "none_label": reader.none_label}])
    else:
        click.echo(f'Wrote {out}. Try: relwhy predict --model {out} "A sentence with [one] entity and [another]."')
