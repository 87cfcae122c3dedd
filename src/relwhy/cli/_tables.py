"""Plain columns for a person."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from relwhy.cli._output import printable


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Numbers stand to the right. Nothing is cut or wrapped, so that a name can be copied."""
    rows = list(rows)
    numeric = [any(isinstance(row[column], int | float) for row in rows) for column in range(len(header))]
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, numeric, strict=True))
        print("  ".join(padded).rstrip())


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.2f}"
    return printable(str(value))
