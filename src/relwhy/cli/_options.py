"""Options that several commands share."""

from pathlib import Path

import click

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, and nothing else.")
threads = click.option("--threads", type=click.IntRange(min=1), help="Use at most this many cores.  [default: all]")
overwrite = click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
skip_bad = click.option("--skip-bad", is_flag=True, help="Skip bad records and count them, instead of stopping.")
max_words = click.option(
    "--max-words", type=click.IntRange(1, 20), help="The longest rationale, in words.  [default: the model's, or 3]"
)

project = click.argument("folder", metavar="PROJECT", type=click.Path(file_okay=False, path_type=Path))
grades = click.Choice(["yes", "weakly", "unsure", "barely", "no"], case_sensitive=False)
search = click.option("--search", metavar="TEXT", default="", show_default=False, help="Only with this text in a name.")
annotator = click.option("--annotator", metavar="NAME", help="Who says so, for the history.")
questions_out = click.option(
    "--out", type=click.Path(dir_okay=False, path_type=Path), help="Write a .csv, .tsv or .jsonl file to fill in."
)
