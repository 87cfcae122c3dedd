"""Writing files so that a crash or a full disk leaves the earlier one whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from relwhy.errors import InputError


def sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def writing(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a draft to write; it takes the place of `path` in one step when the block ends well."""
    if path.exists() and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or pass --overwrite.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
        draft = Path(scratch, path.name)
        yield draft
        for file in [draft] if draft.is_file() else filter(Path.is_file, draft.rglob("*")):
            sync(file)
        draft.replace(path)
