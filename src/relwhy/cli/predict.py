import os
import sys
from typing import TYPE_CHECKING

import click

from relwhy.cli import _options

if TYPE_CHECKING:
    from relwhy.records import Prediction


@click.command()
@click.argument("source", metavar="INPUT")
@click.option("--model", default="nominals", help="A folder, a hub id or a bundled name.")
@click.option("--scores", is_flag=True, help="Give every label's score.")
@click.option("--format", "form", type=click.Choice(["semeval"]), help="Print answers for SemEval's official scorer.")
@_options.max_words
@_options.threads
@_options.skip_bad
@_options.as_json
def predict(
    source: str,
    model: str,
    scores: bool,
    form: str | None,
    max_words: int | None,
    threads: int | None,
    skip_bad: bool,
    as_json: bool,
) -> None:
    """Label given pairs of entities, and show why.

    INPUT is a file, - for standard input, or a sentence with two entities marked as [mold] or <e1>mold</e1>.
    """
    from relwhy.cli._output import print_json, print_notes
    from relwhy.formats import Skipped, parse_marked
    from relwhy.formats.semeval import answer_lines
    from relwhy.reader import Reader

    skipped = Skipped(skip_bad)
    reader = Reader.load(model, threads, max_words)
    # Path.exists would fail on a sentence longer than a file name.
    if not os.path.exists(source) and any(sign in source for sign in " [<"):  # noqa: PTH110
        predictions = reader.predict_all([parse_marked(source)], scores=scores)
    else:
        from relwhy.text.pairs import read_pairs

        predictions = reader.predict_all(read_pairs(source, skipped), scores=scores)
    if as_json:
        print_json(predictions)
    elif form:
        sys.stdout.writelines(answer_lines(predictions))
    else:
        for prediction in predictions:
            click.echo(describe(prediction))
    print_notes(skipped.report())


def describe(prediction: "Prediction") -> str:
    """Plain ANSI styles, since a rich console is slow for files of many thousand sentences."""
    from itertools import pairwise

    from relwhy.cli._output import printable

    text, entities = printable(prediction.text), (prediction.head, prediction.tail)
    cuts = sorted(
        {0, len(text), *(cut for span in (*entities, *prediction.rationale) for cut in (span.start, span.end))}
    )
    sentence = ""
    for start, end in pairwise(cuts):
        part = text[start:end]
        if any(entity.start <= start < entity.end for entity in entities):
            part = click.style(part, fg="cyan", bold=True)
        elif any(word.start == start for word in prediction.rationale):
            part = click.style(part, fg="yellow", underline=True)
        sentence += "[" * sum(x.start == start for x in entities) + part + "]" * sum(x.end == end for x in entities)

    names = {entity.identity: " ".join(entity.text.split()) for entity in entities}
    claims = [f"{f.relation}: {names[f.subject]} → {names[f.object]} ({f.confidence:.0%})" for f in prediction.facts]
    lines = claims or [f"{prediction.label}: no relation ({prediction.confidence:.0%})"]
    words = " ".join(word.text for word in prediction.rationale)
    reason = f'because of "{words}"' if words else "because of the entities themselves"
    lines.append(reason if prediction.sufficient else f"{reason} and the rest of the sentence")
    ranked = sorted((prediction.scores or {}).items(), key=lambda item: -item[1])
    lines += [f"{score:.4f} {label}" for label, score in ranked]
    return "\n".join([sentence, *(f"  {printable(line)}" for line in lines)])
