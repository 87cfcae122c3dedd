"""Adding files. Parts are saved as they are read, and all enter the project together in one last transaction."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, tee
from pathlib import Path
from typing import TypedDict, Unpack

from relwhy.extraction.jobs import observe_all
from relwhy.formats import InputFile, Skipped
from relwhy.project import documents, inputs, uploads
from relwhy.project.parts import Content, Part, parts_of, placed, without_labels
from relwhy.project.results import Added
from relwhy.project.sources import recipe_of, remember
from relwhy.project.store import Store

SAVE_EVERY = 1.0  # seconds


class Options(TypedDict, total=False):
    """As on the command line. `progress` is told how many records have been read."""

    model: str | Path | None
    entities: str | Path | None
    ignore_labels: bool
    skip_bad: bool
    scheduler: str | None
    threads: int | None
    progress: Callable[[int], object] | None


def add(store: Store, paths: Sequence[str | Path], **options: Unpack[Options]) -> Added:
    with store.turn("add"):
        adding = Adding(store, paths, options)
        adding.read()
        return adding.finish()


def upload(store: Store, files: Mapping[str, bytes]) -> Added:
    kept = [uploads.keep(store, name, data) for name, data in files.items()]
    try:
        return add(store, kept, skip_bad=True)
    finally:
        with store.reading() as db:
            added = documents.paths(store, db)
        for path in kept:
            if added.keys().isdisjoint([path.resolve(), path.resolve().with_suffix(".txt")]):
                uploads.forget(store, path)


class Adding:
    def __init__(self, store: Store, paths: Sequence[str | Path], options: Options) -> None:
        self.store, self.options, self.skipped = store, options, Skipped(options.get("skip_bad", False))
        self.recipe = recipe_of(store, options.get("model"), options.get("entities")).pinned().checked(self.skipped)
        self.files = inputs.find(store, paths, self.recipe, self.skipped)
        self.digests: dict[str, dict[str, None]] = {file.name: {} for file in self.files}

    def read(self) -> None:
        """Read and save the parts that the store lacks."""
        parts, ahead = tee(self._new_parts())
        texts = (text for part in ahead for text in part.texts)
        observed = observe_all(texts, self.recipe, self.options.get("scheduler"), self.options.get("threads"))
        unsaved: list[tuple[Part, Content]] = []
        done, last_saved = 0, time.monotonic()
        try:
            for part in parts:
                results = islice(observed, len(part.texts))
                found = (placed(seen, item, part.file) for item, each in results for seen in each)
                unsaved.append((part, Content.of(part, found)))
                done += len(part.items)
                if time.monotonic() - last_saved >= SAVE_EVERY:
                    self._save(unsaved)
                    last_saved = time.monotonic()
                if progress := self.options.get("progress"):
                    progress(done)
        finally:
            self._save(unsaved)

    def finish(self) -> Added:
        with self.store.writing() as db:
            outcomes = {file.name: self._switch(db, file) for file in self.files}
            changed = [name for name, outcome in outcomes.items() if outcome in ("added", "replaced")]
            sizes = "SELECT total(mentions), total(known_facts) FROM parts WHERE file = ?"
            totals = [db.execute(sizes, (name,)).fetchone() for name in changed]
            if changed:
                documents.note_change(db)
            remember(self.store, db, self.recipe)
        files = Counter(outcomes.values())
        mentions, known_facts = (int(sum(total[column] for total in totals)) for column in (0, 1))
        left_out = tuple(self.skipped.files), self.skipped.records, tuple(self.skipped.examples)
        return Added(files["added"], files["replaced"], files["unchanged"], mentions, known_facts, *left_out)

    def _new_parts(self) -> Iterator[Part]:
        with self.store.reading() as db:
            saved = {digest for (digest,) in db.execute("SELECT digest FROM parts")}
        reading = f"{self.recipe.version} {Path(self.recipe.entities or '').name}".encode()
        for file in self.files:
            items = file.read(self.skipped)
            items = map(without_labels, items) if self.options.get("ignore_labels") else items
            for part in parts_of(file.name, items, reading):
                self.digests[file.name][part.digest] = None
                if part.digest not in saved:
                    saved.add(part.digest)
                    yield part

    def _save(self, unsaved: list[tuple[Part, Content]]) -> None:
        with self.store.writing() as db:
            while unsaved:
                part, content = unsaved.pop()
                row = (part.file, part.digest, part.name, content.mentions, content.known_facts)
                db.execute("INSERT INTO parts VALUES (?, ?, NULL, ?, ?, ?)", row)
                db.execute("INSERT INTO contents VALUES (?, ?)", (part.digest, content.pack()))

    def _switch(self, db: sqlite3.Connection, file: InputFile) -> str:
        """Make the file's parts the ones just read, and say how that differs from before."""
        live = "SELECT digest FROM parts WHERE file = ? AND position IS NOT NULL ORDER BY position"
        before, after = [digest for (digest,) in db.execute(live, (file.name,))], list(self.digests[file.name])
        if after:
            path = self.store.portable(str(file.path.resolve()))
            db.execute(
                "INSERT INTO files VALUES (?1, ?2) ON CONFLICT DO UPDATE SET path = ?1 WHERE path != ?1",
                (path, file.name),
            )
        if before == after:
            return "unchanged" if after else "empty"
        db.execute("UPDATE parts SET position = NULL WHERE file = ?", (file.name,))
        places = ((position, file.name, digest) for position, digest in enumerate(after))
        db.executemany("UPDATE parts SET position = ? WHERE file = ? AND digest = ?", places)
        db.execute("DELETE FROM parts WHERE file = ? AND position IS NULL", (file.name,))
        return "replaced" if before else "added"
