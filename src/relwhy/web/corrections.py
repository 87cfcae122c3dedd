"""Where the Sentence page keeps corrections: in the project's history, or without a project in a file."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from relwhy.formats import read_mentions
from relwhy.formats.jsonl import to_record
from relwhy.formats.output import json_line, output
from relwhy.project import Correction, Project
from relwhy.records import Mention


class ProjectCorrections:
    """Each one's id is that of its entry in the history."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.folder = project.path / "models"

    def all(self, model: str) -> list[Mention]:
        standing = [entry for entry in self._project.history() if not entry.undone]
        made = [(entry.id, entry.feedback) for entry in standing if isinstance(entry.feedback, Correction)]
        latest = {_pair(each.mention): replace(each.mention, id=str(number)) for number, each in made}
        return list(latest.values())

    def add(self, model: str, mention: Mention, annotator: str) -> None:
        self._project.record(Correction(mention), annotator=annotator)

    def remove(self, model: str, correction_id: str, annotator: str) -> None:
        self._project.undo(correction_id, annotator=annotator)


class FileCorrections:
    """One file of mentions for each model, ready for `relwhy train --from`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._written: list[tuple[str | None, bytes]] = []  # Each line that was last written, with its mention's id.

    def all(self, model: str) -> list[Mention]:
        file = self._file(model)
        return list(read_mentions(file)) if file.exists() and file.stat().st_size else []

    def add(self, model: str, mention: Mention, annotator: str) -> None:
        self._rewrite(model, _pair(mention), [replace(mention, id=_pair(mention))])

    def remove(self, model: str, correction_id: str, annotator: str) -> None:
        self._rewrite(model, correction_id, [])

    def _file(self, model: str) -> Path:
        return self.folder / f"{Path(model).resolve().name}.jsonl"

    def _rewrite(self, model: str, dropped: str, added: list[Mention]) -> None:
        """The file is parsed again only if something else has changed it."""
        with FileLock(self.folder / ".lock"):
            path, lines = self._file(model), self._written
            if not path.exists() or path.read_bytes() != b"".join(line for _, line in lines):
                lines = list(map(_line, self.all(model)))
            self._written = [(id_, line) for id_, line in lines if id_ != dropped] + list(map(_line, added))
            with output(path, overwrite=True) as file:
                file.writelines(line for _, line in self._written)


Corrections = ProjectCorrections | FileCorrections


def _line(mention: Mention) -> tuple[str | None, bytes]:
    return mention.id, json_line(to_record(mention))


def _pair(mention: Mention) -> str:
    """The same for every correction of one pair in one sentence, in either order."""
    spans = sorted((entity.start, entity.end) for entity in (mention.head, mention.tail))
    return sha256(f"{spans} {mention.text}".encode()).hexdigest()[:12]
