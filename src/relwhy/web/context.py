"""What a route can ask for: the server's parts, and the page of a list that the client wants."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, HTTPException, Query, Request

from relwhy.project import Project
from relwhy.web.server import Server

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Page(Generic[Item]):
    """Part of a list that has `total` items."""

    total: int
    items: list[Item]

    @staticmethod
    def of(items: Sequence[Item], part: slice) -> "Page[Item]":
        return Page(len(items), list(items[part]))


@dataclass(frozen=True, slots=True)
class Recorded:
    """The feedback is safe on disk. `GET /api/changes/{round}` says what it did."""

    round: int


# These are coroutines so that they run without a trip to a worker thread.
async def _server(request: Request) -> Server:
    server: Server = request.app.state.server
    return server


async def _project(request: Request) -> Project:
    if project := (await _server(request)).project:
        return project
    raise HTTPException(404, "This server has no project. Start it with: relwhy serve PROJECT")


async def _paging(offset: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=0, le=1000)] = 50) -> slice:
    return slice(offset, offset + limit)


TheServer = Annotated[Server, Depends(_server)]
TheProject = Annotated[Project, Depends(_project)]
Paging = Annotated[slice, Depends(_paging)]
