"""What a project believes at a point of its history: the last fit, with the later documents and feedback replayed."""

import sqlite3
import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from relwhy import beliefs
from relwhy.beliefs import Beliefs, Verdict
from relwhy.beliefs.encoder import Progress
from relwhy.project import documents, fits, history, questions, rules
from relwhy.project.corpus import Corpus
from relwhy.project.edits import Edit
from relwhy.project.store import Store, read_settings

Value = TypeVar("Value")


@dataclass(frozen=True)
class State:
    """Nothing in it changes, so any number of threads may read it."""

    corpus: Corpus
    fit: fits.Fit
    entries: list[history.Entry]
    verdicts: tuple[Verdict, ...]
    beliefs: Beliefs


class Recent(Generic[Value]):
    """The last few values. Each is made once, and a thread that wants a ready one never waits."""

    def __init__(self, size: int) -> None:
        self._size, self._making = size, threading.Lock()
        self._values: dict[Hashable, Value] = {}

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if (value := self._values.get(key)) is not None:
            return value
        with self._making:
            if key not in self._values:
                self._values = dict([*self._values.items(), (key, make())][-self._size :])
            return self._values[key]


class States:
    """Works out states from the store, and redoes only the steps whose inputs have changed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored, self._edited = Recent[Corpus](1), Recent[Corpus](2)
        self._fitted, self._replayed, self._states = Recent[Beliefs](2), Recent[Beliefs](3), Recent[State](3)

    def corpus(self, further: Sequence[Edit] = ()) -> Corpus:
        """As it is now, or would be after further edits. This needs no fit."""
        with self._store.reading() as db:
            return self._corpus(db, history.read(db))[1].edited(further)

    def at(self, until: int | None = None) -> State:
        """After the entry `until`, or now. A project that has never learnt does so first."""
        with self._store.reading() as db:
            if fit := fits.latest(db):
                until = history.last_id(db) if until is None else until
                return self._states.get((read_settings(db).get("corpus"), fit, until), lambda: self._at(db, fit, until))
        self.learn(only_first=True)
        return self.at(until)

    def learn(self, model: str = "default", progress: Progress | None = None, *, only_first: bool = False) -> None:
        with self._store.turn("learn"):
            with self._store.reading() as db:
                if (earlier := fits.latest(db)) and only_first:
                    return
                entries, known_facts = history.read(db), documents.totals(db).known_facts
                (key, corpus), verdicts = self._corpus(db, entries), questions.verdicts(db, entries)
            text = rules.read(self._store).text
            stated = rules.parse(self._store, text, corpus.relations)
            fit = fits.Fit(earlier.id + 1 if earlier else 1, text, known_facts, entries[-1].id if entries else 0)
            learnt = beliefs.learn(corpus.table, stated, verdicts, fits.vectors(self._store), model, progress)
            fits.switch_to(self._store, fit, learnt)
            self._fitted.get((key, fit), lambda: learnt)

    def _at(self, db: sqlite3.Connection, fit: fits.Fit, until: int) -> State:
        entries = history.read(db, until)
        (key, corpus), verdicts = self._corpus(db, entries), questions.verdicts(db, entries)
        folder, vectors = fit.folder(self._store), fits.vectors(self._store)
        fitted = self._fitted.get((key, fit), lambda: Beliefs.load(folder, corpus.table, fit.stated, vectors))
        grades = tuple((verdict.question.id, verdict.belief, verdict.weight) for verdict in verdicts)
        replayed = self._replayed.get((key, fit, grades), lambda: fitted.updated(verdicts))
        return State(corpus, fit, entries, verdicts, replayed)

    def _corpus(self, db: sqlite3.Connection, entries: list[history.Entry]) -> tuple[Hashable, Corpus]:
        stamp, edits = read_settings(db).get("corpus"), history.edits_in(entries)
        key = stamp, edits
        return key, self._edited.get(key, lambda: self._stored.get(stamp, lambda: Corpus.read(db)).edited(edits))
