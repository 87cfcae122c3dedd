"""Who said what, and taking it back."""

from typing import Annotated

from fastapi import APIRouter, Body

from relwhy.feedback.agreement import Agreement
from relwhy.project import Entry
from relwhy.web.context import Page, Paging, Recorded, TheProject
from relwhy.web.refusals import StrictRoute

router = APIRouter(tags=["History"], route_class=StrictRoute)


@router.get("/history")
def history(project: TheProject, part: Paging, search: str = "") -> Page[Entry]:
    """All feedback, newest first. `search` looks in the summary, the kind and the annotator."""
    wanted = search.casefold()
    found = [each for each in project.history() if wanted in f"{each.summary} {each.kind} {each.annotator}".casefold()]
    return Page.of(found[::-1], part)


@router.post("/undo")
def undo(id: Annotated[int, Body()], project: TheProject, annotator: Annotated[str, Body()] = "") -> Recorded:
    """Take back an entry. A round has the id of its first entry; taking back an undo restores what it took back."""
    return Recorded(project.undo(id, annotator))


@router.get("/agreement")
def agreement(project: TheProject) -> Agreement:
    """Each annotator's answers, speed and reliability, and how well they all agree."""
    return project.agreement()
