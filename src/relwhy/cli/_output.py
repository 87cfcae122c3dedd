"""Printing for programs and for people. Users' text is never read as markup."""

import sys
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import msgspec

from relwhy.records import Span

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

# A control character in a document must not steer the terminal. One space each keeps the offsets.
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def print_json(records: Iterable[object]) -> None:
    for record in records:
        sys.stdout.buffer.write(msgspec.json.encode(record) + b"\n")
    sys.stdout.buffer.flush()


@cache
def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def highlight(text: str, entities: Iterable[Span], rationale: Iterable[Span]) -> "Text":
    from rich.text import Text

    line = Text(printable(text))
    for entity in entities:
        line.stylize("bold cyan", entity.start, entity.end)
    for word in rationale:
        line.stylize("underline yellow", word.start, word.end)
    return line


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))


def print_notes(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)
