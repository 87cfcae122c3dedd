"""Writing mentions and annotated documents."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any

from relwhy.errors import InputError
from relwhy.formats.brat_writer import write_brat
from relwhy.formats.docred import to_docred
from relwhy.formats.fewrel import to_fewrel
from relwhy.formats.jsonl import to_record
from relwhy.formats.label_studio import labelling_config, to_label_studio
from relwhy.formats.marked import write_marked
from relwhy.formats.mention_rows import write_mention_rows
from relwhy.formats.opennre import to_opennre
from relwhy.formats.output import Out, output, output_folder, write_json_array, write_json_lines
from relwhy.formats.semeval import answer_lines, semeval_lines
from relwhy.formats.tacred import to_tacred
from relwhy.records import Document, Mention

MENTION_FORMATS = ("jsonl", "csv", "tsv", "marked", "semeval", "semeval-answers", "opennre", "fewrel", "tacred")
DOCUMENT_FORMATS = ("brat", "label-studio", "docred")


def write_mentions(mentions: Iterable[Mention], out: IO[bytes], format: str) -> None:
    match format:
        case "jsonl":
            write_json_lines(map(to_record, mentions), out)
        case "csv" | "tsv":
            write_mention_rows(mentions, out, format)
        case "opennre":
            write_json_lines(chain.from_iterable(map(to_opennre, mentions)), out)
        case "tacred":
            write_json_array(chain.from_iterable(map(to_tacred, mentions)), out)
        case "fewrel":
            write_json_lines([to_fewrel(mentions)], out)
        case "marked":
            out.writelines(f"{write_marked(mention)}\n".encode() for mention in mentions)
        case _:
            lines = semeval_lines if format == "semeval" else answer_lines
            out.writelines(map(str.encode, lines(mentions)))


def write_documents(documents: Iterable[Document], out: Out, format: str, *, overwrite: bool = False) -> None:
    if format == "label-studio":
        _write_label_studio(documents, out, overwrite)
    elif format == "docred":
        with output(out, overwrite=overwrite) as file:
            write_json_array(map(to_docred, documents), file)
    elif isinstance(out, str | Path):
        with output_folder(Path(out), overwrite=overwrite) as folder:
            write_brat(documents, folder)
    else:
        raise InputError("A brat collection is a folder. Name one with --out.")


def _write_label_studio(documents: Iterable[Document], out: Out, overwrite: bool) -> None:
    """Beside a file of tasks goes the labelling interface that shows them."""
    types, relations = set[str | None](), set[str]()

    def tasks() -> Iterator[dict[str, Any]]:
        for document in documents:
            types.update(entity.type for entity in document.entities or ())
            relations.update(link.label for link in document.links or ())
            yield to_label_studio(document)

    with output(out, overwrite=overwrite) as file:
        write_json_array(tasks(), file)
        if isinstance(out, str | Path):
            with output(Path(out).with_suffix(".xml"), overwrite=overwrite) as config:
                config.write(labelling_config(types, relations).encode())
