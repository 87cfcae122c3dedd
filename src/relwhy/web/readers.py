"""The readers that a server offers, each loaded when it is first used."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from threading import Lock

from relwhy.errors import InputError
from relwhy.extraction.observer import Observer
from relwhy.project import Project
from relwhy.reader import Reader

BUNDLED = ("wiki", "nominals")
PROJECTS = "project"  # The name under which a project's own reader is offered.


class Readers:
    """A server offers the model that it was given, or else its project's, or else the bundled ones."""

    def __init__(
        self, project: Project | None, model: str | None = None, entities: str | None = None, threads: int | None = None
    ) -> None:
        self._project, self._model, self._entities = project, model, entities
        self._load: Callable[[str | Path], Reader] = partial(Reader.load, threads=threads)
        self._loaded: dict[str, Reader] = {}
        self._loading = Lock()
        self._observer = lru_cache(maxsize=len(BUNDLED))(partial(Observer, threads=threads))
        if model:
            self.observer(model)  # A wrong name stops the server before it starts.

    def names(self) -> tuple[str, ...]:
        if self._model:
            return (self._model,)
        with suppress(InputError):  # A model that has gone missing must fail only the requests that need it.
            if not (self._project and self._project.reader()):
                return BUNDLED
        return (PROJECTS,)

    def choose(self, name: str | None, usual: str = "wiki") -> str:
        """A request can choose among the names on offer, and never a path of its own."""
        names = self.names()
        if name is not None and name not in names:
            raise InputError(f"This server has no model {name!r}. Choose from: {', '.join(names)}.")
        return name or (usual if usual in names else names[0])

    def get(self, name: str) -> Reader:
        if self.is_projects(name) and self._project and (reader := self._project.reader()):
            return reader
        with self._loading:
            if name not in self._loaded:
                self._loaded[name] = self._load(name)
            return self._loaded[name]

    def is_projects(self, name: str) -> bool:
        return name == PROJECTS and not self._model

    def switch(self, name: str, model: str | Path) -> None:
        if self.is_projects(name) and self._project:
            self._project.use_model(model)
        else:
            self._loaded[name] = self._load(model)

    def observer(self, name: str) -> Observer:
        return self._observer(self.get(name), self._source(name))

    def finds_entities(self, name: str) -> bool:
        return self.get(name).has_tagger or self._source(name) is not None

    def _source(self, name: str) -> str | None:
        """Where entities come from. The project's source goes with its own reader, and with one that has no tagger."""
        if self._entities or not self._project or (self.get(name).has_tagger and not self.is_projects(name)):
            return self._entities
        return self._project.overview().entities
