"""The facts of finished documents, kept on disk so that a killed job goes on where it stopped."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import msgspec

from relwhy.records import Document, Fact

Work = Callable[[Iterable[Document]], Iterable[tuple[Document, list[Fact]]]]


class _Entry(msgspec.Struct):
    digest: str
    facts: list[Fact]


class Journal:
    """One line for each document, in input order. A line serves again if its document and the settings are the same."""

    def __init__(self, path: Path, settings: object) -> None:
        self.path, self._settings = path, settings
        self.resumed = self.written = 0

    def facts(self, documents: Iterable[Document], work: Work) -> Iterator[Fact]:
        """Do the work that is not on record yet, then give all the facts."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("a+b") as file:
            for document, facts in work(self._unfinished(file, iter(documents))):
                file.write(msgspec.json.encode(_Entry(self._digest(document), facts)) + b"\n")
                file.flush()
            file.seek(0)
            for line in file:
                facts = msgspec.json.decode(line, type=_Entry).facts
                self.written += len(facts)
                yield from facts

    def _unfinished(self, file: BinaryIO, documents: Iterator[Document]) -> Iterator[Document]:
        file.seek(0)
        for document in documents:
            if not self._passes(file, document):
                documents = chain([document], documents)
                break
            self.resumed += 1
        file.truncate(file.tell())
        return documents

    def _passes(self, file: BinaryIO, document: Document) -> bool:
        """Step over the next line if it is this document's, and whole."""
        start, line = file.tell(), file.readline()
        if line.endswith(b"]}\n") and line.startswith(b'{"digest":"%s"' % self._digest(document).encode()):
            return True
        file.seek(start)
        return False

    def _digest(self, document: Document) -> str:
        return hashlib.sha256(msgspec.json.encode((self._settings, document))).hexdigest()[:32]
