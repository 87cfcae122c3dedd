"""Where a large project keeps what it has worked out about its corpus."""

import shutil
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from relwhy.beliefs.shelf import Shelf
from relwhy.project.fits import MODELS
from relwhy.project.store import Store

LARGE = 500  # Mentions and known facts. Fewer are read again sooner than anything could be saved.


def shelf_for(store: Store, corpus: str, size: int) -> Shelf:
    """One other corpus keeps its shelf, so that an edit can be compared with what came before, or undone."""
    if size < LARGE:
        return Shelf()
    folder = _home(store) / f"{corpus}-{_code()}"
    with suppress(OSError):
        others = sorted(set(_home(store).iterdir()) - {folder}, key=lambda other: other.stat().st_mtime)
        for stale in others[:-1]:
            shutil.rmtree(stale)
    return Shelf(folder)


def clear(store: Store) -> None:
    shutil.rmtree(_home(store), ignore_errors=True)


def _home(store: Store) -> Path:
    return store.folder / MODELS / "shelves"


@cache
def _code() -> str:
    """Another release may work things out in another way, so it has shelves of its own."""
    sources = sorted(Path(__file__).parents[1].glob("*/*.py"))
    return sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:8]
