"""All feedback, in one list that only grows. Taking something back is an entry too."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import get_args

import msgspec

from relwhy.errors import InputError
from relwhy.feedback.answers import Answer
from relwhy.project.edits import Edit


@dataclass(frozen=True, slots=True)
class Undo:
    entry: int


Feedback = Answer | Edit | Undo

_KINDS = {kind.__name__.lower(): kind for kind in get_args(Feedback)}


@dataclass(frozen=True, slots=True)
class Entry:
    """The entries that were recorded together make a `round`, which has the id of its first."""

    id: int
    round: int
    time: str
    annotator: str
    kind: str
    summary: str
    undone: bool
    feedback: Feedback


def append(db: sqlite3.Connection, feedback: Sequence[tuple[Feedback, str]], annotator: str) -> int:
    """Record feedback, each with its summary, as one round."""
    round_, time = last_id(db) + 1, datetime.now(UTC).isoformat(timespec="seconds")
    for item, summary in feedback:
        who = item.annotator if isinstance(item, Answer) else annotator
        row = (round_, time, who, type(item).__name__.lower(), summary, msgspec.json.encode(item))
        db.execute("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
    return round_


def last_id(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM history").fetchone()[0])


def end_of(db: sqlite3.Connection, round_: int) -> int:
    (last,) = db.execute("SELECT max(id) FROM history WHERE id >= ?1 AND round = ?1", (round_,)).fetchone()
    if last is None:
        raise InputError(f"The history has no round {round_}.")
    return int(last)


def read(db: sqlite3.Connection, until: int | None = None) -> list[Entry]:
    """The history as it stood after the entry `until`, oldest first."""
    entries = []
    undone: set[int] = set()
    rows = db.execute("SELECT * FROM history WHERE id <= coalesce(?, id) ORDER BY id DESC", (until,))
    for id_, round_, time, annotator, kind, summary, encoded in rows:
        feedback = msgspec.json.decode(encoded, type=_KINDS[kind])
        if isinstance(feedback, Undo) and id_ not in undone:
            undone.add(feedback.entry)
        entries.append(Entry(id_, round_, time, annotator, kind, summary, id_ in undone, feedback))
    return entries[::-1]


def answers_in(entries: Sequence[Entry]) -> list[Answer]:
    return [entry.feedback for entry in entries if not entry.undone and isinstance(entry.feedback, Answer)]


def edits_in(entries: Sequence[Entry]) -> tuple[Edit, ...]:
    return tuple(entry.feedback for entry in entries if not entry.undone and isinstance(entry.feedback, Edit))


def undo(db: sqlite3.Connection, target: int | str | None, annotator: str | None) -> int:
    """Take back an entry, the answers to a question, or the last round. Taking back an undo restores its entry."""
    standing = [entry for entry in read(db) if not entry.undone]
    own = [entry for entry in standing if annotator in (None, entry.annotator) and entry.kind != "undo"]
    if target is None:
        chosen = [entry for entry in own if entry.round == own[-1].round]
    else:
        chosen = [entry for entry in standing if str(entry.id) == str(target)]
        chosen += [entry for entry in own if isinstance(entry.feedback, Answer) and entry.feedback.id == target]
    if not chosen and target is None:
        raise InputError("There is no feedback to take back.")
    if not chosen:
        raise InputError(f"The history has no entry {target} that still stands. `relwhy history` lists the entries.")
    return append(db, [(Undo(entry.id), f"#{entry.id}: {entry.summary}") for entry in chosen], annotator or "")
