"""SemEval-2010 Task 8 text: a numbered, quoted sentence, then perhaps its label and a comment."""

import re
from collections.abc import Iterable, Iterator

from relwhy.errors import InputError
from relwhy.formats.marked import parse_marked, write_marked
from relwhy.formats.source import Source
from relwhy.records import Mention, Prediction

_SENTENCE = re.compile(r'\s*(?:(\d+)\s+(?=")|([^\s<]+)\t)(?:"(.*)"|(.*?))\s*')
_START = re.compile(r'(\d+\s+".*<e[12]>.*"|[^\s<]+\t[^\t\n]*<e[12]>[^\t\n]*)\s*?([\r\n]|$)', re.IGNORECASE)


def is_semeval(source: Source) -> bool:
    return bool(_START.match(source.head))


def read_semeval(source: Source) -> Iterator[Mention]:
    return source.parse(_blocks(source), _mention)


def _blocks(source: Source) -> Iterator[tuple[int, list[str]]]:
    first, block = 0, list[str]()
    for number, line in source.filled_lines():
        if line.lstrip().lower().startswith("comment"):
            continue
        if not block or "<e" in line or _SENTENCE.fullmatch(line.strip()):
            if block:
                yield first, block
            first, block = number, []
        block = [*block[:2], line]
    if block:
        yield first, block


def _mention(block: list[str]) -> Mention:
    match = _SENTENCE.fullmatch(block[0])
    if not match or len(block) > 2:
        raise InputError('A SemEval record is a number, a tab and a "quoted sentence", then at most one label line.')
    marked = parse_marked(match[3] or match[4] or "")
    label = block[1].strip() if len(block) == 2 else None
    return Mention(marked.text, marked.head, marked.tail, match[1] or match[2], label)


def semeval_lines(mentions: Iterable[Mention]) -> Iterator[str]:
    """A pair with several labels is written once for each."""
    for number, mention in enumerate(mentions, 1):
        name = re.sub(r"[\s<]", "_", mention.id or str(number))
        sentence = f'{name}\t"{write_marked(mention)}"\n'
        if mention.label is None:
            yield sentence
        else:
            yield from (f"{sentence}{label}\nComment:\n\n" for label in mention.labels or ["Other"])


def answer_lines(predictions: Iterable[Prediction | Mention]) -> Iterator[str]:
    """Answers as the official scorer reads them."""
    for number, prediction in enumerate(predictions, 1):
        if prediction.label is None:
            raise InputError(f"Record {prediction.id or number} has no label. Get one with `relwhy predict --json`.")
        label = prediction.label if isinstance(prediction.label, str) else next(iter(prediction.label), "Other")
        yield f"{prediction.id or number}\t{label}\n"
