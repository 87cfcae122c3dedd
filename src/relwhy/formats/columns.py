"""Named columns, however their headings are spelled, and the cells in them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from relwhy.errors import InputError

Row = dict[str, Any]

_ONLY_HEADINGS = ("relation", "relationship", "predicate")


@lru_cache(1024)
def _folded(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()


@dataclass(frozen=True)
class Columns:
    """`spellings` gives each column's other names, the likeliest first; `positions` is their order without a header."""

    spellings: Mapping[str, str]
    required: tuple[str, ...]
    advice: str
    positions: tuple[str, ...] = ()

    @cached_property
    def _ranks(self) -> dict[str, tuple[str, int]]:
        listed = ((column, [column, *others.split()]) for column, others in self.spellings.items())
        return {_folded(name): (column, rank) for column, names in listed for rank, name in enumerate(names)}

    def named(self, headings: Iterable[str]) -> list[str]:
        """The headings, with the best spelling of each column changed to the column's own name."""
        names = [heading.strip() for heading in headings]
        known = [(*self._ranks[_folded(name)], at) for at, name in enumerate(names) if _folded(name) in self._ranks]
        for column, at in {column: at for column, _, at in sorted(known, reverse=True)}.items():
            names[at] = column
        return names

    def fit(self, headings: Iterable[str]) -> bool:
        return set(self.required) <= set(self.named(headings))

    def count(self, cells: Iterable[str]) -> int:
        """How many of these cells read as headings. A letter or two may as well be a name."""
        return sum(len(cell) > 2 and _folded(cell) in self._ranks for cell in cells)

    def resemble(self, cells: Sequence[str]) -> bool:
        """Whether a row seems meant as a header, though it may lack a column."""
        return self.count(cells) > 1 or any(_folded(cell) in _ONLY_HEADINGS for cell in cells)

    def row(self, record: Mapping[str, Any]) -> Row:
        return dict(zip(self.named(record), record.values(), strict=True))


def _tidy(name: object) -> str:
    return " ".join(unicodedata.normalize("NFC", str(name)).replace("\0", "").split())


def cell(row: Row, column: str) -> str:
    """A cell that must be filled."""
    value = row.get(column)
    if not isinstance(value, str | int | float) or not str(value).strip():
        raise InputError(f"The {column} is missing, or is not text. Fill it in.")
    return _tidy(value)


def optional_cell(row: Row, column: str) -> str | None:
    return None if row.get(column) in (None, "") else cell(row, column)


def listed(value: object, separators: str = "|;") -> tuple[str, ...]:
    """The items of a JSON list, or of a cell that is parted by new lines or the first of `separators` it holds."""
    if not isinstance(value, list):
        text = "" if value is None else str(value)
        value = re.split(f"[\n{next((sign for sign in separators if sign in text), '')}]", text)
    return tuple(filter(None, map(_tidy, value)))
