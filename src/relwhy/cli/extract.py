from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from relwhy.cli import _options

if TYPE_CHECKING:
    from relwhy.formats import InputFile, Skipped
    from relwhy.records import Document


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(allow_dash=True))
@click.option("--model", default="wiki", help="A model's folder, hub id or bundled name.")
@click.option(
    "--entities",
    metavar="SOURCE",
    help="A term list, a spaCy pipeline, a Hugging Face token classifier, or wiki.  [default: the model's tagger]",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    help="Write a .jsonl, .csv, .tsv, .parquet, .ttl or Neo4j .zip file. A stopped job then resumes.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
@_options.threads
@_options.overwrite
@_options.skip_bad
@_options.as_json
def extract(
    files: tuple[str, ...],
    model: str,
    entities: str | None,
    out: Path | None,
    scheduler: str | None,
    threads: int | None,
    overwrite: bool,
    skip_bad: bool,
    as_json: bool,
) -> None:
    """Find the facts in documents, each with its sentences and the words that say so.

    FILE is a document, a table with a text column, a folder, or - for standard input.
    """
    from functools import partial

    from relwhy.cli._facts import print_facts
    from relwhy.cli._output import print_json, print_notes
    from relwhy.cli._progress import progress
    from relwhy.extraction.facts import facts_in
    from relwhy.extraction.jobs import Recipe, run_all
    from relwhy.extraction.journal import Journal
    from relwhy.formats import Provenance, Skipped, find_files, format_of, read_documents, write_facts

    out = None if out == Path("-") else out
    format = format_of(out) if out else "jsonl"
    skipped = Skipped(skip_bad)
    recipe = Recipe(model, entities).pinned().checked(skipped)
    in_one_graph = format in ("turtle", "neo4j")
    job = partial(facts_in, local_names=in_one_graph)
    work = partial(run_all, job, recipe=recipe, scheduler=scheduler, threads=threads)
    notes = []
    if out:
        journal = Journal(out.with_name(f".{out.name}.journal"), (recipe, in_one_graph))
        with progress("Extracting") as update:
            documents = _tracked(find_files(files, skipped), skipped, update)
            write_facts(journal.facts(documents, work), out, format, Provenance(model), overwrite=overwrite)
        journal.path.unlink()
        notes.append(f"Wrote {journal.written:,} fact{'s' * (journal.written != 1)} to {out}.")
        notes += [f"An earlier run had finished {journal.resumed:,} of the documents."] if journal.resumed else []
    else:
        facts = (fact for _, facts in work(read_documents(files, skipped)) for fact in facts)
        if as_json:
            print_json(facts)
        elif not print_facts(facts):
            notes.append("No facts found.")
    print_notes([*skipped.report(), *notes])


def _tracked(files: list["InputFile"], skipped: "Skipped", update: Callable[[int, int], None]) -> Iterator["Document"]:
    """Progress counts bytes."""
    sizes = [file.path.stat().st_size if file.path.is_file() else 0 for file in files]
    done, total = 0, sum(sizes)

    def note(read: int) -> None:
        update(done + read, total)

    for file, size in zip(files, sizes, strict=True):
        yield from replace(file, progress=note if size else None).documents(skipped)
        done += size
        if total:
            note(0)
