"""Writing files so that a crash or a full disk leaves the earlier one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from relwhy.errors import InputError


def sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def writing(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """Yield a draft to write; it takes the place of `path` in one step when the block ends well."""
    if path.exists() and not overwrite:
        raise InputError(f"{path} already exists. Choose another name, or pass --overwrite.")
    with scratch_for(path) as scratch:
        draft = scratch / path.name
        yield draft
        for file in [draft] if draft.is_file() else filter(Path.is_file, draft.rglob("*")):
            sync(file)
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def scratch_for(path: Path) -> Iterator[Path]:
    """An empty folder beside `path`, for one writer at a time. It clears away what a killed writer left."""
    from filelock import FileLock, Timeout

    home = path.with_name(f".{path.name}.draft")
    scratch = home / "files"
    home.mkdir(parents=True, exist_ok=True)
    lock = FileLock(home / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"Another job is writing {path}. Wait for it to end, or choose another name.") from None
    try:
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir()
        yield scratch
    finally:
        shutil.rmtree(home, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            home.rmdir()  # Windows keeps the folder of a lock that is held.
