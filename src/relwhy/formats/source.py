"""Opening a user's file: the one place where bytes become text, and where a bad record gets its line."""

import gzip
import io
import json
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from relwhy.errors import InputError

Raw = TypeVar("Raw")
Record = TypeVar("Record")

MAX_RECORD = 20_000_000  # Characters in a line, a record or a document; "War and Peace" has 3,200,000.
TOO_LONG = f"longer than the limit of {MAX_RECORD:,} characters. Split it into smaller parts."
_HEAD = 1 << 16


@dataclass
class Skipped:
    """What a run left out. A bad record stops the run unless `skip_bad` is set."""

    skip_bad: bool = False
    records: int = 0
    examples: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)

    def record(self, message: str) -> None:
        if not self.skip_bad:
            raise InputError(f"{message} To go on without such records, pass --skip-bad.")
        self.records += 1
        if len(self.examples) < 5:
            self.examples.append(message)

    def file(self, name: object, reason: str) -> None:
        self.files.append(f"{name}: {reason}")

    def report(self) -> list[str]:
        lines = [f"Skipped {file}" for file in self.files]
        if self.records:
            lines.append(f"Skipped {self.records:,} bad record{'s, such as' if self.records > 1 else ''}:")
        return lines + [f"  {example}" for example in self.examples]


@dataclass
class Source:
    """An open file, to be read once from start to end. `head` shows how it begins without using it up."""

    path: Path
    binary: io.BufferedReader
    skipped: Skipped

    @property
    def name(self) -> str:
        return "standard input" if str(self.path) == "-" else str(self.path)

    @cached_property
    def encoding(self) -> str:
        return json.detect_encoding(self.binary.peek(_HEAD))

    @cached_property
    def head(self) -> str:
        return self.binary.peek(_HEAD).decode(self.encoding, "ignore").lstrip()

    @cached_property
    def text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self.binary, self.encoding, newline="")

    def lines(self) -> Iterator[str]:
        for number, line in enumerate(iter(lambda: self.text.readline(MAX_RECORD + 1), ""), 1):
            if len(line) > MAX_RECORD:
                raise InputError(f"{self.name}, line {number}: This line is {TOO_LONG}")
            yield line

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        return ((number, line.rstrip("\r\n")) for number, line in enumerate(self.lines(), 1) if not line.isspace())

    def read(self) -> str:
        text = self.text.read(MAX_RECORD + 1)
        if len(text) > MAX_RECORD:
            raise InputError(f"{self.name} is {TOO_LONG}")
        return text

    def bad(self, line: int, problem: object) -> None:
        self.skipped.record(f"{self.name}, line {line}: {problem}")

    def parse(self, numbered: Iterable[tuple[int, Raw]], parse: Callable[[Raw], Record]) -> Iterator[Record]:
        for line, raw in numbered:
            try:
                record = parse(raw)
            except InputError as error:
                self.bad(line, error)
            else:
                yield record


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def opened(path: str | Path, skipped: Skipped | None = None) -> Iterator[Source]:
    """Open a file, or standard input for "-", and unpack it if it is gzipped."""
    path = Path(path)
    with ExitStack() as stack:
        source = Source(path, _binary(path, stack), skipped or Skipped())
        try:
            if source.binary.peek(2).startswith(b"\x1f\x8b"):
                source.binary = io.BufferedReader(gzip.GzipFile(fileobj=source.binary), _HEAD)
            yield source
        except UnicodeDecodeError as error:
            near = error.object[max(error.start - 30, 0) : error.end + 10].decode(error.encoding, "replace")
            raise InputError(f"{source.name} is not {error.encoding} text near {near!r}. Save it as UTF-8.") from None
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise InputError(f"{source.name} is a damaged gzip file ({error}). Copy or pack it again.") from None


def _binary(path: Path, stack: ExitStack) -> io.BufferedReader:
    if str(path) == "-":
        stream = sys.stdin.buffer
        return stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream, _HEAD)
    if not path.exists():
        raise InputError(f"{path} does not exist. Check its name and folder.")
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file in it.")
    return stack.enter_context(io.BufferedReader(io.FileIO(path), _HEAD))


def read_text(path: str | Path) -> str:
    """A whole file, such as rules, with its line ends as they are."""
    with opened(path) as source:
        return source.read()
