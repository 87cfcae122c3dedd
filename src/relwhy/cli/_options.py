"""Options that several commands share."""

import click

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, and nothing else.")
threads = click.option("--threads", type=click.IntRange(min=1), help="Use at most this many cores.  [default: all]")
overwrite = click.option("--overwrite", is_flag=True, help="Replace the output if it exists.")
skip_bad = click.option("--skip-bad", is_flag=True, help="Skip bad records and count them, instead of stopping.")
max_words = click.option(
    "--max-words", type=click.IntRange(1, 20), help="The longest rationale, in words.  [default: the model's, or 3]"
)
