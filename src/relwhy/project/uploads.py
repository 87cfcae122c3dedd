"""Files that reach a project as bytes, from the app or standard input, are kept in its folder."""

from pathlib import Path, PureWindowsPath

from relwhy.errors import InputError
from relwhy.files import writing
from relwhy.formats import InputFile
from relwhy.project.store import Store

FOLDER = "uploads"


def keep(store: Store, filename: str, data: bytes) -> Path:
    name = PureWindowsPath(filename).name  # Both kinds of slash end a folder's name here.
    if not name.strip(". ") or not name.isprintable():
        raise InputError(f"{filename!r} cannot be a file's name. Rename the file.")
    with writing(path := store.folder / FOLDER / name, overwrite=True) as draft:
        draft.write_bytes(data)
    return path


def forget(store: Store, path: Path) -> None:
    """Delete the file, and its annotations, if it is the project's own copy, and not the user's."""
    if path.resolve().parent == (store.folder / FOLDER).resolve():
        for part in InputFile(path, path.name).parts:
            part.unlink(missing_ok=True)
