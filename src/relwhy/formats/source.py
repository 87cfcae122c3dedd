"""Opening a user's file: the one place where bytes become text, and where a bad record gets its line."""

import gzip
import io
import json
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from relwhy.errors import InputError
from relwhy.formats.skipped import Skipped, UnreadableError

Raw = TypeVar("Raw")
Record = TypeVar("Record")

MAX_RECORD = 20_000_000  # Characters in a line, a record or a document; "War and Peace" has 3,200,000.
MAX_FILE = 500_000_000  # Bytes in a file that must be held whole: PDF, DOCX, HTML or xlsx.
TOO_LONG = f"longer than the limit of {MAX_RECORD:,} characters. Split it into smaller parts."
NOT_UTF8 = (
    "This is neither UTF-8 nor UTF-16, so its letters are in doubt. Save it as UTF-8 (in Excel: CSV UTF-8, or xlsx). "
    "For Western European text from Windows, run: iconv -f windows-1252 -t utf-8 OLD > NEW."
)
UNDECODED = re.compile("[\ud800-\udfff]")
FENCE = re.compile(r"```\w*\s*")  # Left round a list that was copied from a chat or a README.
_HEAD = 1 << 16
_SIGNATURES = {
    ".pdf": rb"%PDF-",
    ".docx": rb"(?s)PK\x03\x04.*word/(document|_rels)",
    ".xlsx": rb"(?s)PK\x03\x04.*xl/(work|_rels)",
    ".html": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])",
}


@dataclass
class Source:
    """An open file, to be read once from start to end. `head` shows how it begins without using it up."""

    path: Path
    binary: io.BufferedReader
    skipped: Skipped
    tell: Callable[[], int]  # How far into the file, packed or not, the reading has come.

    @property
    def name(self) -> str:
        return "standard input" if str(self.path) == "-" else str(self.path)

    @cached_property
    def suffix(self) -> str:
        """The one that its content calls for, since a pipe or a download may have none; else that of its name."""
        start = self.binary.peek(_HEAD)
        return next((suffix for suffix, sign in _SIGNATURES.items() if re.match(sign, start)), suffix_of(self.path))

    @cached_property
    def encoding(self) -> str:
        return json.detect_encoding(self.binary.peek(_HEAD))

    @cached_property
    def head(self) -> str:
        head = self.binary.peek(_HEAD).decode(self.encoding, "ignore").lstrip()
        return FENCE.sub("", head, 1) if head.startswith("```") else head

    @cached_property
    def text(self) -> io.TextIOWrapper:
        if self.head.count("\0") > 2 + len(self.head) // 500:
            raise UnreadableError(f"{self.name} is not a text file. Save it as text, CSV, xlsx, DOCX, HTML or PDF.")
        return io.TextIOWrapper(self.binary, self.encoding, "surrogateescape", newline="")

    def lines(self) -> Iterator[str]:
        for number, line in enumerate(iter(lambda: self.text.readline(MAX_RECORD + 1), ""), 1):
            if len(line) > MAX_RECORD:
                raise InputError(f"{self.name}, line {number}: This line is {TOO_LONG}")
            if not line.isascii() and UNDECODED.search(line):
                self.bad(number, NOT_UTF8)
                line = "\n"
            yield line

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        return ((number, line.rstrip("\r\n")) for number, line in enumerate(self.lines(), 1) if not line.isspace())

    def read(self) -> str:
        text = self.text.read(MAX_RECORD + 1)
        if len(text) > MAX_RECORD:
            raise UnreadableError(f"{self.name} is {TOO_LONG}")
        if undecoded := UNDECODED.search(text):
            line = text.count("\n", 0, undecoded.start()) + 1
            raise UnreadableError(f"{self.name}, line {line}: {NOT_UTF8}")
        return text

    def read_bytes(self) -> bytes:
        data = self.binary.read(MAX_FILE + 1)
        if len(data) > MAX_FILE:
            raise UnreadableError(f"{self.name} is larger than the limit of {MAX_FILE:,} bytes. Split it.")
        return data

    def read_zip(self) -> io.BytesIO:
        """An office file, refused if its text would unpack to more than the limit."""
        import zipfile

        file = io.BytesIO(self.read_bytes())
        with self.decoding("office"), zipfile.ZipFile(file) as archive:
            size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
        if size > MAX_FILE:
            raise UnreadableError(f"{self.name} unpacks to more than the limit of {MAX_FILE:,} bytes. Split it.")
        return file

    @contextmanager
    def decoding(self, kind: str) -> Iterator[None]:
        """For calls into a parser of binary files, which may fail on a damaged one with any kind of error."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            problem = f"{self.name} is not a readable {kind} file ({error})."
            raise UnreadableError(f"{problem} Save it again, without a password.") from error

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
        # A buffer over a buffer fills up whole, so the head does not depend on how a pipe's writer paces itself.
        stream = io.BufferedReader(_stream(path, stack), _HEAD)
        source = Source(path, stream, skipped or Skipped(), stream.tell)
        try:
            if source.binary.peek(2).startswith(b"\x1f\x8b"):
                source.binary = io.BufferedReader(gzip.GzipFile(fileobj=source.binary), _HEAD)
            yield source
        except UnicodeDecodeError:
            raise UnreadableError(f"{source.name}: {NOT_UTF8}") from None
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise UnreadableError(f"{source.name} is a damaged gzip file ({error}). Copy or pack it again.") from None


def _stream(path: Path, stack: ExitStack) -> Any:
    if str(path) == "-":
        return sys.stdin.buffer
    if not path.exists():
        raise InputError(f"{path} does not exist. Check its name and folder.")
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file in it.")
    return stack.enter_context(path.open("rb"))


def read_text(path: str | Path) -> str:
    """A whole file, such as rules, with its line ends as they are."""
    with opened(path) as source:
        return source.read()
