"""What a project believes at a point of its history: the last fit, with the later documents and feedback replayed."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import msgspec

from relwhy.beliefs import Beliefs, Verdict, learn
from relwhy.beliefs.encoder import Progress
from relwhy.project import documents, fits, history, questions, rules
from relwhy.project.corpus import Corpus
from relwhy.project.derivations import Derivations
from relwhy.project.edits import Edit
from relwhy.project.recent import Recent
from relwhy.project.store import Store, read_settings


@dataclass(frozen=True)
class State:
    """Nothing in it changes, so any number of threads may read it. `replay` names it if it is not the fit itself."""

    corpus: Corpus
    fit: fits.Fit
    entries: list[history.Entry]
    verdicts: tuple[Verdict, ...]
    beliefs: Beliefs
    replay: str | None

    @cached_property
    def derivations(self) -> Derivations:
        return Derivations(self.beliefs)


class States:
    """Works out states from the store, and redoes only the steps whose inputs have changed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._stored, self._edited = Recent[Corpus](1), Recent[Corpus](2)
        self._fitted, self._replayed, self._states = Recent[Beliefs](2), Recent[Beliefs](3), Recent[State](3)
        self._last: State | None = None

    def corpus(self, further: Sequence[Edit] = ()) -> Corpus:
        """As it is now, or would be after further edits. This needs no fit."""
        with self._store.reading() as db:
            return self._corpus(db, history.read(db))[1].edited(further)

    def at(self, until: int | None = None) -> State:
        """After the entry `until`, or now. A project that has never learnt does so first."""
        with self._store.reading() as db:
            if fit := fits.latest(db):
                end = history.last_id(db) if until is None else until
                key = read_settings(db).get("corpus"), fit, end
                self._last = state = self._states.get(key, lambda: self._state(db, fit, end))
                return state
        self.learn(only_first=True)
        return self.at(until)

    def learn(self, model: str = "default", progress: Progress | None = None, *, only_first: bool = False) -> None:
        with self._store.turn("learn"):
            with self._store.reading() as db:
                if (earlier := fits.latest(db)) and only_first:
                    return
                entries, seen = history.read(db), (documents.totals(db).known_facts, history.last_id(db))
                (digest, corpus), verdicts = self._corpus(db, entries), questions.verdicts(db, entries)
            text = rules.read(self._store).text
            stated = rules.parse(self._store, text, corpus.relations)
            beliefs = learn(corpus.table, stated, verdicts, fits.vectors(self._store), model, progress)
            fit = fits.Fit(earlier.id + 1 if earlier else 1, text, digest, _verdicts_digest(verdicts), *seen)
            fits.switch_to(self._store, fit, beliefs)
            self._fitted.get((fit, digest), lambda: beliefs)

    def keep(self) -> None:
        if (state := self._last) and state.replay:
            fits.keep_replay(self._store, state.fit, state.replay, state.beliefs)

    def _state(self, db: sqlite3.Connection, fit: fits.Fit, until: int) -> State:
        entries = history.read(db, until)
        (digest, corpus), verdicts = self._corpus(db, entries), questions.verdicts(db, entries)
        judged = _verdicts_digest(verdicts)
        name = f"{digest}-{judged}"

        def replayed() -> Beliefs:
            fitted = self._fitted.get((fit, digest), lambda: fits.load(self._store, fit, corpus.table))
            return fitted if judged == fit.verdicts else fitted.updated(verdicts)

        beliefs = self._replayed.get(
            (fit, name), lambda: fits.kept_replay(self._store, fit, name, corpus.table) or replayed()
        )
        return State(corpus, fit, entries, verdicts, beliefs, None if name == f"{fit.corpus}-{fit.verdicts}" else name)

    def _corpus(self, db: sqlite3.Connection, entries: list[history.Entry]) -> tuple[str, Corpus]:
        stamp, edits = read_settings(db).get("corpus"), history.edits_in(entries)
        digest = _digest([stamp, edits])
        return digest, self._edited.get(digest, lambda: self._stored.get(stamp, lambda: Corpus.read(db)).edited(edits))


def _verdicts_digest(verdicts: Sequence[Verdict]) -> str:
    return _digest([(each.question.id, each.question.conclusion, each.belief, each.weight) for each in verdicts])


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:16]
