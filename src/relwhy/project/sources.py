"""Which model reads a project's documents, and where their entities come from."""

import sqlite3
from pathlib import Path

from relwhy.extraction.jobs import Recipe
from relwhy.project.store import Store, read_settings, write_settings

DEFAULT_MODEL = "wiki"
NONE = "none"


def recipe_of(store: Store, model: str | Path | None = None, entities: str | Path | None = None) -> Recipe:
    """What is not given is what the project remembers."""
    with store.reading() as db:
        settings = read_settings(db)
    model = str(model or store.located(settings.get("model", DEFAULT_MODEL)))
    entities = str(entities or store.located(settings.get("entities", NONE)))
    return Recipe(None if model == NONE else model, None if entities == NONE else entities, settings.get("version", ""))


def remember(store: Store, db: sqlite3.Connection, recipe: Recipe) -> None:
    model, entities = (store.portable(name or NONE) for name in (recipe.model, recipe.entities))
    settings = {"model": model, "entities": entities, "version": recipe.version}
    if not settings.items() <= read_settings(db).items():
        write_settings(db, **settings)
