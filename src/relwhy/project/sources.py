"""Which model reads a project's documents, and where their entities come from."""

import sqlite3
from pathlib import Path

import msgspec

from relwhy.extraction.jobs import Recipe
from relwhy.formats import Skipped, read_terms
from relwhy.project import documents, names
from relwhy.project.store import Store, read_setting, write_setting

DEFAULT_MODEL = "wiki"
NONE = "none"


def recipe_of(store: Store, model: str | Path | None = None, entities: str | Path | None = None) -> Recipe:
    """What is not given is what the project remembers."""
    with store.reading() as db:
        model = str(model or store.located(read_setting(db, "model", DEFAULT_MODEL)))
        entities = str(entities or store.located(read_setting(db, "entities", NONE)))
        version = read_setting(db, "version")
    return Recipe(None if model == NONE else model, None if entities == NONE else entities, version)


def remember(store: Store, db: sqlite3.Connection, recipe: Recipe) -> None:
    """A term list's aliases are copied, so that the facts do not change when its file does."""
    write_setting(db, "model", store.portable(recipe.model or NONE))
    write_setting(db, "entities", store.portable(recipe.entities or NONE))
    write_setting(db, "version", recipe.version)
    if recipe.entities and Path(recipe.entities).is_file():
        listed = names.aliases_in(read_terms(recipe.entities, Skipped(True)))
        if write_setting(db, "aliases", msgspec.json.encode(listed).decode()):
            documents.note_change(db)


def aliases(db: sqlite3.Connection) -> dict[str, str]:
    return msgspec.json.decode(read_setting(db, "aliases", "{}"), type=dict[str, str])
