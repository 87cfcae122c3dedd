"""The list of a project's documents, and taking documents out."""

import sqlite3
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from relwhy.errors import InputError
from relwhy.project import shelves, uploads
from relwhy.project.results import DocumentSummary
from relwhy.project.store import Store, write_setting


class Totals(NamedTuple):
    documents: int
    mentions: int
    known_facts: int


def listed(store: Store, search: str) -> list[DocumentSummary]:
    query = (
        "SELECT parts.name, file, path, sum(mentions), sum(known_facts) FROM parts JOIN files ON file = files.name"
        " WHERE position IS NOT NULL GROUP BY file, parts.name ORDER BY file, min(position)"
    )
    with store.reading() as db:
        rows = [row for row in db.execute(query) if search.casefold() in row[0].casefold()]
    return [DocumentSummary(name, file, store.located(path), *sizes) for name, file, path, *sizes in rows]


def totals(db: sqlite3.Connection) -> Totals:
    query = "SELECT count(DISTINCT file || '#' || name), total(mentions), total(known_facts) FROM parts"
    return Totals(*map(int, db.execute(f"{query} WHERE position IS NOT NULL").fetchone()))


def known_facts_stamp(db: sqlite3.Connection) -> int:
    """It changes with any part that has known facts."""
    query = "SELECT digest FROM parts WHERE position IS NOT NULL AND known_facts ORDER BY digest"
    return zlib.crc32("".join(digest for (digest,) in db.execute(query)).encode())


def paths(store: Store, db: sqlite3.Connection) -> dict[Path, str]:
    """The name of each file that was added."""
    return {Path(store.located(path)): name for path, name in db.execute("SELECT path, name FROM files")}


def remove(store: Store, names: Iterable[str]) -> int:
    """Each name is a document's, or a file or folder that was added. Returns how many documents went."""
    with store.turn("add"):
        with store.writing() as db:
            before, files = totals(db).documents, paths(store, db)
            parts = [part for name in names for part in _parts_called(store, db, name)]
            db.executemany("DELETE FROM parts WHERE file = ? AND digest = ?", parts)
            note_change(db)
            removed, gone = before - totals(db).documents, files.keys() - paths(store, db).keys()
        shelves.clear(store)
        for path in gone:
            uploads.forget(store, path)
    return removed


def note_change(db: sqlite3.Connection) -> None:
    """Drop what no part needs any more, and let every process know that the documents are different."""
    db.execute("DELETE FROM contents WHERE digest NOT IN (SELECT digest FROM parts)")
    db.execute("DELETE FROM files WHERE name NOT IN (SELECT file FROM parts)")
    write_setting(db, "corpus", uuid4().hex)


def _parts_called(store: Store, db: sqlite3.Connection, name: str) -> list[tuple[str, str]]:
    parts = db.execute("SELECT file, digest FROM parts WHERE ? IN (name, file)", (name,)).fetchall()
    if not parts and name:
        wanted = Path(name).resolve()
        files = [file for path, file in paths(store, db).items() if path.is_relative_to(wanted)]
        parts = [part for file in files for part in db.execute("SELECT file, digest FROM parts WHERE file = ?", [file])]
    if not parts:
        raise InputError(f"{store.folder} has no document {name!r}. List them with: relwhy documents {store.folder}")
    return parts
