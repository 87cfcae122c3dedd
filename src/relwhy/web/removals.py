"""The way back from removing a document. The project forgets it for good, so its file is read again."""

from dataclasses import dataclass
from pathlib import Path

from relwhy.errors import InputError
from relwhy.formats import InputFile
from relwhy.project import DocumentSummary, Project

REMEMBERED = 10


@dataclass(frozen=True, slots=True)
class Removal:
    """`documents` are all that the file gave the project, and `uploads` the project's own copy, if that went too."""

    documents: list[DocumentSummary]
    uploads: dict[str, bytes]


class Removals:
    def __init__(self) -> None:
        self._latest: dict[str, Removal] = {}

    def remove(self, project: Project, name: str) -> None:
        listed = project.documents()
        if not (path := next((each.path for each in listed if each.name == name), None)):
            raise InputError(f"The project has no document {name!r}.")
        contents = {part: part.read_bytes() for part in _own_copy(project, Path(path))}
        project.remove(name)
        uploads = {part.name: data for part, data in contents.items() if not part.exists()}
        self._latest = dict([*self._latest.items()][1 - REMEMBERED :])
        self._latest[name] = Removal([each for each in listed if each.path == path], uploads)

    def restore(self, project: Project, name: str) -> None:
        if not (removal := self._latest.get(name)):
            raise InputError(f"{name!r} is not among the last {REMEMBERED} documents removed here. Add its file again.")
        path, wanted = removal.documents[0].path, {name, *(each.name for each in project.documents())}
        if removal.uploads:
            project.upload(removal.uploads)
        else:
            project.add(path, skip_bad=True, ignore_labels=not any(each.known_facts for each in removal.documents))
        if other_rows := {each.name for each in project.documents() if each.path == path} - wanted:
            project.remove(*other_rows)


def _own_copy(project: Project, path: Path) -> tuple[Path, ...]:
    inside = path.is_file() and path.resolve().is_relative_to(project.path.resolve())
    return InputFile(path, path.name).parts if inside else ()
