"""Which files an `add` reads, and under which names."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from relwhy.extraction.jobs import Recipe
from relwhy.formats import InputFile, Skipped, find_files
from relwhy.project import documents, fits, rules, uploads
from relwhy.project.store import Store


def find(store: Store, paths: Iterable[str | Path], recipe: Recipe, skipped: Skipped) -> list[InputFile]:
    """A file keeps its first name however its path is typed, and takes over the name of one that has moved away."""
    with store.reading() as db:
        names = documents.paths(store, db)
    owners = {name: path for path, name in names.items()}
    home, files = store.folder.resolve(), []
    own = [home / rules.FILE, home / fits.MODELS, *([Path(recipe.entities)] if recipe.entities else [])]
    for file in find_files([_piped(store) if str(path) == "-" else path for path in paths], skipped):
        path = file.path.resolve()
        if file.found and any(map(path.is_relative_to, own)):
            skipped.files.append(f"{file.name} belongs to the project.")
            continue
        wanted = path.name if path.parent == home / uploads.FOLDER else file.name
        name = names.get(path) or (str(path) if wanted in owners and owners[wanted].exists() else wanted)
        owners[name] = path
        files.append(replace(file, name=name))
    return files


def _piped(store: Store) -> Path:
    """Standard input goes by its content, so that one pipe does not replace another."""
    data = sys.stdin.buffer.read()
    return uploads.keep(store, f"stdin-{sha256(data).hexdigest()[:8]}", data)
