"""The cells of a delimited file or a workbook: the one place that knows about dialects."""

import csv
import io
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from functools import partial
from itertools import islice
from typing import Any

from relwhy.formats.source import FENCE, MAX_RECORD, Source

Rows = Iterator[tuple[int, list[str]]]

WORKBOOKS = (".xlsx", ".xlsm")
TABLES = (".csv", ".tsv", ".tab", *WORKBOOKS)
_ONE_COLUMN = "\x1f"
_SAMPLE = 40
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe stands before it.
_FORMULA = re.compile(r"'*(\s*[-=+@＝＋－＠]|[\t\r])")

csv.field_size_limit(MAX_RECORD)


@dataclass(frozen=True)
class Layout:
    """One way to read a file as a table: by one delimiter, or by one sheet. Blank rows are left out."""

    name: str
    sample: list[list[str]]
    rows: Callable[[], Rows]


def layouts(source: Source) -> list[Layout]:
    if source.suffix in WORKBOOKS:
        return _sheets(source)
    head = list(islice(io.StringIO(source.head, newline=""), 10 * _SAMPLE))
    found = []
    for delimiter in (_ONE_COLUMN, "\t", ";", ",", "|"):
        # A space that starts a cell is part of it, since offsets count it, unless every line is spaced out so.
        parted = [line.partition(delimiter)[2] for line in head if delimiter in line]
        read = partial(_delimited, delimiter, bool(parted) and all(rest.startswith(" ") for rest in parted))
        sample = _sample(read(head, lambda line, problem: None))
        found.append(Layout(delimiter, sample, partial(read, source.lines(), source.bad)))
    return found


def inert(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _plain(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _sample(rows: Rows) -> list[list[str]]:
    return [cells for _, cells in islice(rows, _SAMPLE)]


def _filled(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return [_plain(cell) for cell in cells]


def _delimited(delimiter: str, spaced: bool, lines: Iterable[str], bad: Callable[[int, str], None]) -> Rows:
    """A stray quote spoils only its own line. Tab-separated files often do not quote at all."""
    fresh, again, taken = iter(lines), deque[str](), list[str]()

    def take() -> str:
        taken.append(again.popleft() if again else next(fresh, ""))
        return taken[-1]

    number = 1
    while True:
        taken.clear()
        try:
            cells = next(csv.reader(iter(take, ""), delimiter=delimiter, strict=True, skipinitialspace=spaced))
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].rstrip("\r\n").split(delimiter) if delimiter in ("\t", _ONE_COLUMN) else []
            if not cells:
                bad(number, 'A quote is unmatched. Put the cell in quotes, and write each quote within it as "".')
        if (cells := _filled(cells)) and not FENCE.fullmatch(taken[0]):
            yield number, cells
        number += len(taken)


def _sheets(source: Source) -> list[Layout]:
    import openpyxl

    def rows(sheet: Any) -> Rows:
        sheet.reset_dimensions()
        with source.decoding("xlsx"):
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                if cells := _filled([_shown(value) for value in values]):
                    yield number, cells

    # The warnings are about styles and extensions, which have no bearing on the cells.
    with source.decoding("xlsx"), warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(source.read_zip(), read_only=True, data_only=True)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return [Layout(sheet.title, _sample(rows(sheet)), partial(rows, sheet)) for sheet in shown]


def _shown(value: object) -> str:
    if isinstance(value, datetime):
        return (value.date() if value.time() == time() else value).isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
