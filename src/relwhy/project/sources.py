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
    return Recipe(None if model == NONE else model, None if entities == NONE else entities)


def remember(store: Store, db: sqlite3.Connection, recipe: Recipe) -> None:
    settings = {"model": store.portable(recipe.model or NONE), "entities": store.portable(recipe.entities or NONE)}
    if not settings.items() <= read_settings(db).items():
        write_settings(db, **settings)
