"""Running an observer over a stream of items: in this process, on every local core, or on a Dask cluster."""

import hashlib
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from relwhy.extraction.observations import Observation
from relwhy.extraction.observer import BUNDLED_TAGGER, Item, Observer
from relwhy.extraction.workers import cluster, local_cores
from relwhy.formats import PathPair, Skipped, read_terms
from relwhy.reader import Reader
from relwhy.reader.folder import Folder

BATCH = 25_000  # characters that a worker takes at a time
SMALL = 12  # batches; one process is through so many before workers would have started

In = TypeVar("In", bound=Item)
Out = TypeVar("Out")
Job = Callable[[Observer, Sequence[In]], list[Out]]


@dataclass(frozen=True)
class Recipe:
    """How a worker makes its observer."""

    model: str | None = None
    entities: str | None = None
    version: str = ""
    has_bad_terms: bool = False

    def checked(self, skipped: Skipped) -> "Recipe":
        """A term list's bad records are refused or counted here, once, and not by each worker."""
        before = skipped.records
        if self.entities and Path(self.entities).is_file():
            read_terms(self.entities, skipped)
        return replace(self, has_bad_terms=skipped.records > before)

    def pinned(self) -> "Recipe":
        """With paths that hold in any working folder, and a version that changes when the model or the terms do."""
        model, entities, version = self.model, self.entities, ""
        if model:
            folder = Folder.open(model)
            model, version = str(folder.path.resolve()) if folder.path == Path(model) else model, folder.config.stamp
        if entities and entities != BUNDLED_TAGGER and (path := Path(entities)).exists():
            entities = str(path.resolve())
            version += hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
        return replace(self, model=model, entities=entities, version=version)


def observe_all(
    items: Iterable[In], recipe: Recipe, scheduler: str | None = None, threads: int | None = None
) -> Iterator[tuple[In, list[Observation]]]:
    return run_all(Observer.observe, items, recipe, scheduler, threads)


def run_all(
    job: Job[In, Out], items: Iterable[In], recipe: Recipe, scheduler: str | None = None, threads: int | None = None
) -> Iterator[tuple[In, Out]]:
    """Each item with its result, in input order. Only a few batches for each worker are held at a time."""
    recipe, remaining = recipe.pinned(), batches(items)
    first = list(islice(remaining, 0 if scheduler or threads == 1 else SMALL))
    if not scheduler and len(first) < SMALL:
        for batch in chain(first, remaining):
            yield from zip(batch, _work(job, recipe, threads, batch), strict=True)
        return

    with cluster(scheduler) if scheduler else local_cores(threads) as workers:
        pending: deque[tuple[list[In], Future[list[Out]]]] = deque()
        remaining = chain(first, remaining)
        while True:
            for batch in islice(remaining, max(4 * workers.size() - len(pending), 0)):
                pending.append((batch, workers.submit(partial(_work, job, recipe, 1, batch))))
            if not pending:
                return
            batch, future = pending.popleft()
            yield from zip(batch, future.result(), strict=True)


def batches(items: Iterable[In]) -> Iterator[list[In]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += 25 + (0 if isinstance(item, PathPair) else len(item.text))
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


_LOADING = threading.Lock()


@lru_cache(maxsize=1)
def _observer(recipe: Recipe, threads: int | None) -> Observer:
    reader = Reader.load(recipe.model, threads=threads) if recipe.model else None
    return Observer(reader, recipe.entities, threads, recipe.has_bad_terms)


def _work(job: Job[In, Out], recipe: Recipe, threads: int | None, batch: list[In]) -> list[Out]:
    with _LOADING:  # The threads of one worker share one model.
        observer = _observer(recipe, threads)
    return job(observer, batch)
