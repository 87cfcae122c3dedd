"""The project's SQLite file: its tables, its version, and transactions on it."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock

from relwhy.errors import InputError

FILE = "project.sqlite"
VERSION = 1

_SCHEMA = f"""
PRAGMA journal_mode = WAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
-- A part is one document, or a run of mentions or facts. It has no position until its `add` has finished.
CREATE TABLE IF NOT EXISTS parts (
    file TEXT NOT NULL, digest TEXT NOT NULL, position INTEGER, name TEXT NOT NULL,
    mentions INTEGER NOT NULL, known_facts INTEGER NOT NULL, PRIMARY KEY (file, digest)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS contents (digest TEXT PRIMARY KEY, content BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS questions (id TEXT PRIMARY KEY, question BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS audits (question TEXT PRIMARY KEY, from_all INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS history (
    id INTEGER PRIMARY KEY, round INTEGER NOT NULL, time TEXT NOT NULL, annotator TEXT, kind TEXT NOT NULL,
    summary TEXT NOT NULL, feedback BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS fits (
    id INTEGER PRIMARY KEY, rules TEXT NOT NULL, corpus TEXT NOT NULL, verdicts TEXT NOT NULL,
    known_facts INTEGER NOT NULL, last_feedback INTEGER NOT NULL
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


def is_project(folder: str | Path) -> bool:
    return Path(folder, FILE).is_file()


class Store:
    """Each transaction has its own connection, so any thread or process may use a store."""

    def __init__(self, folder: Path, *, create: bool) -> None:
        self.folder = folder
        self.path = folder / FILE
        if create:
            folder.mkdir(parents=True, exist_ok=True)
        elif not is_project(folder):
            raise InputError(f"{folder} is not a project: it has no {FILE}. Start one: relwhy add {folder} FILE...")
        with self._connection() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError(
                    f"{self.path} has format version {version}, and this relwhy reads up to {VERSION}. Upgrade relwhy."
                )
            if version == 0 and not create:
                raise InputError(f"{self.path} holds no project. Restore a copy, or run: relwhy add {folder} FILE...")
            if version == 0:
                with self.turn("add"):
                    db.executescript(_SCHEMA)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The store as it is at one moment, whatever is written meanwhile."""
        with self._connection() as db:
            db.execute("BEGIN")
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on the disk when it ends, or none of it."""
        with self._connection() as db:
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA secure_delete = ON")  # A removed document leaves no text behind.
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.execute("COMMIT")

    def portable(self, name: str) -> str:
        """A full path inside the project is stored without the folder, so that the project can move."""
        home = self.folder.resolve()
        return f"./{Path(name).relative_to(home).as_posix()}" if Path(name).is_relative_to(home) else name

    def located(self, stored: str) -> str:
        return str(self.folder.resolve() / stored) if stored.startswith("./") else stored

    def turn(self, job: str) -> FileLock:
        """Long jobs of one kind take turns, and hold up nothing else."""
        return FileLock(self.folder / f".{job}.lock")

    @contextmanager
    def checked(self) -> Iterator[None]:
        """Say what to do about a store that cannot be used."""
        try:
            yield
        except sqlite3.OperationalError as error:
            raise OSError(f"{self.path}: {error}. Check the disk's space and permissions, and retry.") from error
        except (sqlite3.DatabaseError, zlib.error, msgspec.DecodeError) as error:
            raise InputError(f"{self.path} is damaged ({error}). Restore it from a copy.") from error

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with self.checked(), closing(sqlite3.connect(self.path, timeout=60, isolation_level=None)) as db:
            yield db


def read_setting(db: sqlite3.Connection, name: str, default: str = "") -> str:
    return str((db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone() or [default])[0])


def write_setting(db: sqlite3.Connection, name: str, value: str) -> bool:
    """Says whether that changed it."""
    upsert = "INSERT INTO settings VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value != ?2"
    return db.execute(upsert, (name, value)).rowcount > 0
