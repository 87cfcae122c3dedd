"""Working out states: the last fit, with the later documents and feedback replayed."""

import sqlite3
import threading
from collections.abc import Sequence
from hashlib import sha256

import msgspec

from relwhy.beliefs import Beliefs, Verdict, learn
from relwhy.beliefs.encoder import Progress
from relwhy.project import documents, fits, history, questions, rules, shelves, sources
from relwhy.project.corpus import Corpus
from relwhy.project.observations import StoredPart, stored_parts
from relwhy.project.recent import Recent
from relwhy.project.state import Point, State
from relwhy.project.store import Store, read_setting


class States:
    """Redoes only the steps whose inputs have changed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._parts, self._corpora = Recent[list[StoredPart]](1), Recent[Corpus](2)
        self._fitted, self._replayed, self._states = Recent[Beliefs](2), Recent[Beliefs](4), Recent[State](4)
        self._catching_up, self._looking_back = threading.Lock(), threading.Lock()
        self._newest: State | None = None

    def corpus(self) -> Corpus:
        """As it is now. This needs no fit."""
        with self._store.reading() as db:
            return self._corpus(db, history.read(db))[1]

    def now(self, *, hasty: bool = False) -> State:
        """At least as new as this call, so that all the threads that are waiting can share one replay.

        A `hasty` caller does without the latest feedback, rather than queue behind another thread's replay.
        """
        with self._store.reading() as db:
            wanted = _point(db)
        if wanted and hasty and self._catching_up.locked():
            wanted = wanted._replace(until=0)
        if (state := self._newest) and wanted and state.point.covers(wanted):
            return state
        with self._catching_up:
            return state if (state := self._newest) and wanted and state.point.covers(wanted) else self._at(None)

    def after(self, entry: int) -> State:
        with self._looking_back:
            return self._at(entry)

    def learn(self, model: str = "default", progress: Progress | None = None, *, only_first: bool = False) -> None:
        with self._store.turn("learn"):
            with self._store.reading() as db:
                if (earlier := fits.latest(db)) and only_first:
                    return
                entries, seen = history.read(db), (documents.known_facts_stamp(db), history.last_id(db))
                (digest, corpus), verdicts = self._corpus(db, entries), questions.verdicts(db, entries)
            if earlier and earlier.corpus != digest:
                shelves.clear(self._store)  # Most of it was made for the earlier fit.
            text = rules.read(self._store).text
            stated = rules.parse(self._store, text, corpus)
            beliefs = learn(corpus.table, stated, verdicts, fits.vectors(self._store), model, progress)
            fit = fits.Fit(earlier.id + 1 if earlier else 1, text, digest, _verdicts_digest(verdicts), *seen)
            beliefs.view.prepare()
            fits.switch_to(self._store, fit, beliefs)
            self._fitted.get((fit, digest), lambda: beliefs)

    def keep(self) -> None:
        if (state := self._newest) and state.replay:
            fits.keep_replay(self._store, state.point.fit, state.replay, state.beliefs)

    def _at(self, until: int | None) -> State:
        """A project that has never learnt does so first."""
        with self._store.reading() as db:
            if now := _point(db):
                point = now if until is None else now._replace(until=until)
                state = self._states.get(point, lambda: self._state(db, point))
                if point == now:
                    self._newest = state
                return state
        self.learn(only_first=True)
        return self._at(until)

    def _state(self, db: sqlite3.Connection, point: Point) -> State:
        fit, entries = point.fit, history.read(db, point.until)
        (digest, corpus), verdicts = self._corpus(db, entries), questions.verdicts(db, entries)
        judged = _verdicts_digest(verdicts)
        name = f"{digest}-{judged}"

        def replayed() -> Beliefs:
            fitted = self._fitted.get((fit, digest), lambda: fits.load(self._store, fit, corpus))
            return fitted if judged == fit.verdicts else fitted.updated(verdicts)

        beliefs = self._replayed.get(
            (fit, name), lambda: fits.kept_replay(self._store, fit, name, corpus) or replayed()
        )
        return State(
            point, corpus, entries, verdicts, beliefs, None if name == f"{fit.corpus}-{fit.verdicts}" else name
        )

    def _corpus(self, db: sqlite3.Connection, entries: list[history.Entry]) -> tuple[str, Corpus]:
        stamp, edits = read_setting(db, "corpus"), history.edits_in(entries)
        digest = _digest([stamp, edits])

        def read() -> Corpus:
            parts, (_, *sizes) = self._parts.get(stamp, lambda: stored_parts(self._store, db)), documents.totals(db)
            return Corpus(parts, sources.aliases(db), edits, shelves.shelf_for(self._store, digest, sum(sizes)))

        return digest, self._corpora.get(digest, read)


def _point(db: sqlite3.Connection) -> Point | None:
    fit = fits.latest(db)
    return Point(read_setting(db, "corpus"), fit, history.last_id(db)) if fit else None


def _verdicts_digest(verdicts: Sequence[Verdict]) -> str:
    return _digest([(each.question.id, each.question.conclusion, each.belief, each.weight) for each in verdicts])


def _digest(value: object) -> str:
    return sha256(msgspec.json.encode(value)).hexdigest()[:16]
