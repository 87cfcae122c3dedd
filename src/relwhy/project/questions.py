"""The questions that a project has asked, and what the answers to them come to."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import msgspec

from relwhy.beliefs import Question, Verdict
from relwhy.errors import InputError
from relwhy.feedback.combining import combine
from relwhy.logic import Atom, Column, Constant
from relwhy.project import history
from relwhy.project.edits import Renamer
from relwhy.project.store import Store


def keep(store: Store, questions: list[Question]) -> list[Question]:
    """Only a question that was kept can be answered."""
    with store.writing() as db:
        insert(db, questions)
    return questions


def insert(db: sqlite3.Connection, questions: Iterable[Question]) -> None:
    rows = ((question.id, msgspec.json.encode(question)) for question in questions)
    db.executemany("INSERT OR IGNORE INTO questions VALUES (?, ?)", rows)


def asked(db: sqlite3.Connection, id_: str) -> Question:
    row = db.execute("SELECT question FROM questions WHERE id = ?", (id_,)).fetchone()
    if row is None:
        raise InputError(f"This project has asked no question {id_!r}. Take the ids from `relwhy ask` or `audit`.")
    return _decoded(row[0])


def verdicts(db: sqlite3.Connection, entries: Sequence[history.Entry]) -> tuple[Verdict, ...]:
    """What the model may learn from: the answers that stand, apart from those of audits."""
    audited = {id_ for (id_,) in db.execute("SELECT question FROM audits")}
    renamer = Renamer(history.edits_in(entries))
    combined = combine(answer for answer in history.answers_in(entries) if answer.id not in audited)
    questions = ((renamed(asked(db, id_), renamer), consensus) for id_, consensus in combined.items())
    return tuple(Verdict(question, agreed.belief, agreed.weight) for question, agreed in questions if question)


def renamed(question: Question, renamer: Renamer) -> Question | None:
    """A question on a fact follows its entities into a merge, and goes when one is ignored."""
    if question.kind != "fact" or not question.relation or renamer.touched.isdisjoint(question.pairs[0]):
        return question
    if not (pair := renamer.pair(*question.pairs[0])):
        return None
    return replace(question, pairs=(pair,), conclusion=str(Atom(Column(question.relation), *map(Constant, pair))))


@lru_cache(maxsize=20_000)
def _decoded(encoded: bytes) -> Question:
    return msgspec.json.decode(encoded, type=Question)
