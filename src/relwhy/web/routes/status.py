"""What the server is and what it is doing."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, HTTPException

from relwhy.project import Overview
from relwhy.web.context import TheProject, TheServer
from relwhy.web.tasks import Task

router = APIRouter(tags=["Status"])


@dataclass(frozen=True, slots=True)
class Health:
    status: Literal["ok"]


@dataclass(frozen=True, slots=True)
class About:
    project: str | None
    models: tuple[str, ...]


@router.get("/health")
async def health() -> Health:
    """Says that the server is up. It needs no token."""
    return Health("ok")


@router.get("/server")
def about(server: TheServer) -> About:
    """The name of the project, if there is one, and the models that a request may choose."""
    return About(server.project.path.resolve().name if server.project else None, server.readers.names())


@router.get("/overview")
def overview(project: TheProject) -> Overview:
    """The project's counts, and why it should learn again, if it should."""
    return project.overview()


@router.post("/learn", status_code=202)
async def learn(project: TheProject, server: TheServer) -> Task:
    """Fit the beliefs anew. Everything else keeps working meanwhile. The task's result is the new overview."""
    return server.tasks.start("Learning", lambda progress: project.learn(progress=progress))


@router.get("/tasks/{id}")
async def task(id: str, server: TheServer) -> Task:
    """How far a long job has come."""
    if found := server.tasks.find(id):
        return found
    raise HTTPException(404, "There is no such task. Tasks are forgotten when the server stops.")
