"""Fits on disk. Each is written whole into a new folder, and then switched to in one transaction."""

import shutil
import sqlite3
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from relwhy.beliefs import Beliefs
from relwhy.errors import InputError
from relwhy.files import writing
from relwhy.logic import parse_rules
from relwhy.project.constants import identified
from relwhy.project.corpus import Corpus
from relwhy.project.store import Store

MODELS = "models"


@dataclass(frozen=True)
class Fit:
    """What the fit saw: the rules' text; digests of the corpus, verdicts and known facts; the history's last entry."""

    id: int
    rules: str
    corpus: str
    verdicts: str
    known_facts: int
    last_feedback: int


def latest(db: sqlite3.Connection) -> Fit | None:
    row = db.execute("SELECT * FROM fits").fetchone()
    return Fit(*row) if row else None


def vectors(store: Store) -> Path:
    """The encoder's vectors are kept from one fit to the next."""
    return store.folder / MODELS / "vectors.cache"


def load(store: Store, fit: Fit, corpus: Corpus) -> Beliefs:
    try:
        return _load(store, fit, _folder(store, fit), corpus)
    except FileNotFoundError as error:
        raise InputError(f"{_folder(store, fit)} is missing or incomplete. Run: relwhy learn {store.folder}") from error


def switch_to(store: Store, fit: Fit, beliefs: Beliefs) -> None:
    """The caller has the store's turn to learn. The fit before stays, since another process may be loading it."""
    models = store.folder / MODELS
    for stale in [*models.glob("fit-[0-9]*"), *models.glob(".fit-[0-9]*")]:
        if stale.name != f"fit-{fit.id - 1}":
            shutil.rmtree(stale)
    with writing(_folder(store, fit)) as draft:
        beliefs.save(draft)
    with store.writing() as db:
        db.execute("DELETE FROM fits")
        db.execute("INSERT INTO fits VALUES (?, ?, ?, ?, ?, ?)", astuple(fit))


def keep_replay(store: Store, fit: Fit, name: str, beliefs: Beliefs) -> None:
    """A replay only saves the next process some time, so it is no error if it cannot be written or read."""
    path = _folder(store, fit) / "replay" / name
    with suppress(OSError), store.turn("replay"):
        if not path.exists():
            shutil.rmtree(path.parent, ignore_errors=True)
            with writing(path) as draft:
                beliefs.save(draft)


def kept_replay(store: Store, fit: Fit, name: str, corpus: Corpus) -> Beliefs | None:
    with suppress(OSError, InputError):
        return _load(store, fit, _folder(store, fit) / "replay" / name, corpus)
    return None


def _load(store: Store, fit: Fit, folder: Path, corpus: Corpus) -> Beliefs:
    return Beliefs.load(folder, corpus.table, identified(parse_rules(fit.rules), corpus), vectors(store))


def _folder(store: Store, fit: Fit) -> Path:
    return store.folder / MODELS / f"fit-{fit.id}"
