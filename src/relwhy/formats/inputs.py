"""Files and folders as users name them, and everything in them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from relwhy.errors import InputError
from relwhy.formats.brat import read_brat
from relwhy.formats.cells import TABLES
from relwhy.formats.json_values import JSON_SUFFIXES
from relwhy.formats.kinds import MARKDOWN, PROSE, Expect, Item, items_in
from relwhy.formats.names import NAMES_FILE
from relwhy.formats.regroup import documents_of
from relwhy.formats.skipped import Skipped, UnreadableError
from relwhy.formats.source import UNDECODED, opened, suffix_of
from relwhy.records import Document, Mention

Paths = str | Path | Iterable[str | Path]

SUFFIXES = frozenset({".txt", ".text", ".ann", *JSON_SUFFIXES, *MARKDOWN, *PROSE, *TABLES})


@dataclass(frozen=True)
class InputFile:
    """`name` is what its documents are called. One that was `found` in a folder is passed over if unreadable.

    `progress` hears after each item how many of the file's bytes have been read. A pipe cannot tell that.
    """

    path: Path
    name: str
    found: bool = False
    progress: Callable[[int], None] | None = None

    @property
    def parts(self) -> tuple[Path, ...]:
        """The file, and its brat annotations if it has any."""
        annotations = self.path.with_suffix(".ann") if self.path.suffix.lower() == ".txt" else None
        return (self.path, annotations) if annotations and annotations.is_file() else (self.path,)

    def read(self, skipped: Skipped | None = None, expect: Expect = None) -> Iterator[Item]:
        skipped = skipped or Skipped()
        given = blank = 0
        try:
            for item in self._items(skipped, expect or ("documents" if self.found else None)):
                if isinstance(item, Document) and not item.text.strip():
                    blank += 1
                else:
                    given += 1
                    yield item
        except UnreadableError as error:
            if given or not (self.found or skipped.skip_bad):
                raise
            skipped.files.append(str(error))
            return
        if not given:
            scan = " If it is a scan, run OCR on it first." if suffix_of(self.path) == ".pdf" else ""
            skipped.files.append(f"{self.name} gave no text.{scan}")
        elif blank:
            skipped.files.append(f"{self.name} has no text in {blank:,} of its records.")

    def documents(self, skipped: Skipped) -> Iterator[Document]:
        """A mention's text is a document too, with the pair for its entities."""
        return documents_of(self._texts(skipped), self.name)

    def _texts(self, skipped: Skipped) -> Iterator[Document | Mention]:
        others = 0
        for item in self.read(skipped, "documents"):
            if isinstance(item, Document | Mention):
                yield item
            else:
                others += 1
        if others:
            skipped.files.append(f"{self.name} has facts or pairs without a text in {others:,} of its records.")

    def _items(self, skipped: Skipped, expect: Expect) -> Iterator[Item]:
        if len(parts := self.parts) == 2:
            yield read_brat(parts[0], parts[1], self.name, skipped)
        else:
            with opened(self.path, skipped) as source:
                for item in items_in(source, self.name, expect):
                    yield item
                    if self.progress:
                        self.progress(source.tell())


def find_files(paths: Paths, skipped: Skipped | None = None) -> list[InputFile]:
    """Each file once, a folder's in the order of their names. A brat pair goes by its text."""
    skipped = skipped or Skipped()
    files: dict[Path, InputFile] = {}
    for given in map(Path, [paths] if isinstance(paths, str | Path) else paths):
        if not given.exists() and str(given) != "-":
            raise InputError(f"{given} does not exist. Check its name and folder.")
        for path in _walk(given, skipped, {given.resolve()}) if given.is_dir() else [given]:
            text = path.with_suffix(".txt") if path.suffix == ".ann" else path
            if UNDECODED.search(str(path)):
                skipped.files.append(f"{str(path)!a} has a name that is not UTF-8. Rename it.")
            elif text == path or text.exists():
                files.setdefault(text.resolve(), InputFile(text, text.as_posix(), found=path != given))
            elif path == given:
                raise InputError(f"{path} has no text. Put {text.name} beside it.")
            else:
                skipped.files.append(f"{path} has no {text.name} beside it.")
    return list(files.values())


def _walk(folder: Path, skipped: Skipped, seen: set[Path]) -> Iterator[Path]:
    entries = sorted(folder.iterdir())
    if not entries:
        skipped.files.append(f"{folder} is an empty folder.")
    for path in entries:
        if path.name.startswith("."):
            skipped.files.append(f"{path} is hidden.")
        elif path.is_dir():
            if path.resolve() not in seen:
                seen.add(path.resolve())
                yield from _walk(path, skipped, seen)
        elif path.name in (NAMES_FILE, "annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"):
            continue
        elif path.is_file() and suffix_of(path) in SUFFIXES:
            yield path
        else:
            skipped.files.append(f"{path} is not a kind of file that is read from a folder.")


def read_inputs(paths: Paths, skipped: Skipped | None = None, expect: Expect = None) -> Iterator[Item]:
    for file in find_files(paths, skipped):
        yield from file.read(skipped, expect)


def read_mentions(path: str | Path, skipped: Skipped | None = None) -> Iterator[Mention]:
    for item in read_inputs(path, skipped, "mentions"):
        if not isinstance(item, Mention):
            raise InputError(f"{path} holds more than mentions. Make those with: relwhy convert {path} --to jsonl")
        yield item


def read_documents(paths: Paths, skipped: Skipped | None = None) -> Iterator[Document]:
    skipped = skipped or Skipped()
    for file in find_files(paths, skipped):
        yield from file.documents(skipped)
