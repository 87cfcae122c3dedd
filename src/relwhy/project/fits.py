"""Fits on disk. Each is written whole into a new folder, and then switched to in one transaction."""

import shutil
import sqlite3
from dataclasses import astuple, dataclass
from functools import cached_property
from pathlib import Path

from relwhy.beliefs import Beliefs
from relwhy.files import writing
from relwhy.logic import RuleSet, parse_rules
from relwhy.project.store import Store

MODELS = "models"


@dataclass(frozen=True)
class Fit:
    """What the fit saw: the text of the rules, so many known facts, and the history up to an entry."""

    id: int
    rules: str
    known_facts: int
    last_feedback: int

    @cached_property
    def stated(self) -> RuleSet:
        return parse_rules(self.rules)

    def folder(self, store: Store) -> Path:
        return store.folder / MODELS / f"fit-{self.id}"


def latest(db: sqlite3.Connection) -> Fit | None:
    row = db.execute("SELECT * FROM fits ORDER BY id DESC LIMIT 1").fetchone()
    return Fit(*row) if row else None


def vectors(store: Store) -> Path:
    """The encoder's vectors are kept from one fit to the next."""
    (store.folder / MODELS).mkdir(exist_ok=True)
    return store.folder / MODELS / "vectors.cache"


def switch_to(store: Store, fit: Fit, beliefs: Beliefs) -> None:
    """The caller has the store's turn to learn. The fit before stays, since another process may be loading it."""
    folder = fit.folder(store)
    for stale in folder.parent.glob("fit-*"):
        if stale.name != f"fit-{fit.id - 1}":
            shutil.rmtree(stale)
    with writing(folder) as draft:
        beliefs.save(draft)
    with store.writing() as db:
        db.execute("DELETE FROM fits")
        db.execute("INSERT INTO fits VALUES (?, ?, ?, ?)", astuple(fit))
