"""Rows with named columns, from CSV, TSV, xlsx or JSON, wherever the header stands, or without one."""

import csv
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile, islice
from pathlib import Path
from typing import IO, NamedTuple

from relwhy.formats.cells import TABLES, WORKBOOKS, Layout, Rows, inert, layouts
from relwhy.formats.columns import Columns, Row
from relwhy.formats.json_values import Records, is_json, json_records
from relwhy.formats.skipped import Skipped, UnreadableError
from relwhy.formats.source import Record, Source, opened

_TITLE_ROWS = 5
_SENTENCE = re.compile(r"^\s*(\S+\s+){4,}\S*[^\W_A-Z][.!?]\W*$|^\s*(\S+\s+){20}|。")
_DELIMITED = re.compile(r'\t|[^\W\d]"?[,;]"?[^\W\d]')


class Header(NamedTuple):
    layout: Layout
    at: int

    @property
    def cells(self) -> list[str]:
        return self.layout.sample[self.at]


class Table:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._layouts = layouts(source)

    def header(self, columns: Columns) -> Header | None:
        """The row that names these columns. Where only one cell says so, no more than a title may stand above."""
        found, titles = [], _TITLE_ROWS if self.source.suffix in TABLES else 0
        for layout in self._layouts:
            for at, cells in enumerate(layout.sample):
                titled = at <= titles and all(len(above) < max(len(cells), 2) for above in layout.sample[:at])
                if (titled or columns.count(cells) > 1) and columns.fit(cells):
                    found.append(Header(layout, at))
        return max(found, key=lambda header: (len(header.cells) > 1, -header.at, len(header.cells)), default=None)

    def column(self, columns: Columns) -> list[str]:
        """The first cells under the first required heading."""
        if not (header := self.header(columns)):
            return []
        at = columns.named(header.cells).index(columns.required[0])
        return [cells[at] for cells in header.layout.sample[header.at + 1 :] if cells[at:]]

    def even(self, width: int) -> Layout | None:
        """The first layout in which, under any title, most rows have at least this many cells."""
        for layout in self._layouts:
            body = list(dropwhile(lambda cells: len(cells) < width, layout.sample))
            if len(layout.sample) - len(body) <= _TITLE_ROWS and 2 * sum(len(row) >= width for row in body) > len(body):
                return layout
        return None

    def has_sentences(self, width: int) -> bool:
        """Whether most rows have a cell that reads as a sentence, and so is no name."""
        rows = layout.sample if (layout := self.even(width)) else []
        return 2 * sum(any(map(_SENTENCE.search, cells)) for cells in rows) >= len(rows) > 0

    def records(self, columns: Columns) -> Records:
        if header := self.header(columns):
            return self._named(islice(self._rows(header.layout), header.at + 1, None), columns.named(header.cells))
        if not any(layout.sample for layout in self._layouts):
            return iter(())
        width = len(columns.required)
        layout = self.even(max(width, 2))
        if width == 1 and not (layout and (layout.name == "\t" or self.source.suffix in TABLES)):
            layout = self.even(1)
        if not layout or not columns.positions or any(map(columns.resemble, layout.sample[:_TITLE_ROWS])):
            raise UnreadableError(f"{self.source.name} lacks a column. {columns.advice}")
        rows = dropwhile(lambda row: len(row[1]) == 1 < width, self._rows(layout))
        return self._named(rows, columns.positions)

    def _rows(self, layout: Layout) -> Rows:
        if self.source.suffix in WORKBOOKS:
            for sheet in (other.name for other in self._layouts if other is not layout and other.sample):
                self.source.skipped.files.append(f"{self.source.name}, sheet {sheet}: Only {layout.name} was read.")
        return layout.rows()

    def _named(self, rows: Rows, names: Sequence[str]) -> Records:
        if twice := next((name for name in names if name and names.count(name) > 1), None):
            raise UnreadableError(f"{self.source.name} has two columns named {twice!r}. Rename one.")
        for line, cells in rows:
            if len(cells) > len(names) and self.source.suffix not in WORKBOOKS:
                self.source.bad(line, f"There are {len(cells)} cells for {len(names)} columns. Quote or remove some.")
            else:
                yield line, {name: cell for name, cell in zip(names, cells, strict=False) if name and cell.strip()}


def table_in(source: Source, *kinds: Columns) -> Table | None:
    """A table, if its name says so, or if it has a plain header of one of these kinds, or three columns of names."""
    if source.suffix in TABLES:
        return Table(source)
    if not _DELIMITED.search(source.head, 0, 2000):
        return None
    table = Table(source)
    headed = any((header := table.header(kind)) and kind.count(header.cells) > 1 for kind in kinds)
    tabbed = (layout := table.even(3)) and layout.name == "\t" and not table.has_sentences(3)
    return table if headed or tabbed else None


def rows_in(source: Source, columns: Columns) -> Records:
    return _json_rows(source, columns) if is_json(source) else Table(source).records(columns)


def _json_rows(source: Source, columns: Columns) -> Records:
    line, fitted = 0, False
    for line, record in json_records(source):
        fitted = fitted or columns.fit(record)
        yield line, columns.row(record)
    if line and not fitted:
        raise UnreadableError(f"{source.name} lacks a field. {columns.advice}")


def read_rows(
    path: str | Path, columns: Columns, parse: Callable[[Row], Record], skipped: Skipped | None = None
) -> Iterator[Record]:
    """Empty cells are left out of a row. `parse` raises InputError for a bad one."""
    with opened(path, skipped) as source:
        yield from source.parse(rows_in(source, columns), parse)


def write_rows(out: IO[bytes], header: Sequence[str], rows: Iterable[Iterable[object]], format: str = "csv") -> None:
    """Cells that a spreadsheet would run stay text. A file gets the mark by which Excel knows UTF-8."""
    text = io.TextIOWrapper(out, "utf-8" if out is getattr(sys.stdout, "buffer", None) else "utf-8-sig", newline="")
    try:
        writer = csv.writer(text, delimiter="\t" if format == "tsv" else ",")
        writer.writerow(map(inert, header))
        writer.writerows([inert(value) if isinstance(value, str) else value for value in row] for row in rows)
    finally:
        text.detach()
