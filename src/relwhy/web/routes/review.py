"""Questions, answers and what they change."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Path, Query

from relwhy.beliefs import Question
from relwhy.explain import Step
from relwhy.feedback.audit import Precision
from relwhy.logic.formulae import quote
from relwhy.project import Answer
from relwhy.web.context import Page, Recorded, TheProject
from relwhy.web.names import Named, named
from relwhy.web.refusals import StrictRoute
from relwhy.web.wording import concluded

MAX_QUESTIONS = 200

router = APIRouter(tags=["Review and audit"], route_class=StrictRoute)


@dataclass(frozen=True, slots=True)
class Changes:
    added: Page[Named]
    withdrawn: Page[Named]


@router.get("/questions")
def questions(
    project: TheProject,
    n: Annotated[int, Query(ge=1, le=MAX_QUESTIONS)] = 10,
    annotator: str | None = None,
    skip: Annotated[tuple[str, ...], Query(max_length=MAX_QUESTIONS)] = (),
    strategy: str = "default",
) -> list[Question]:
    """The questions most worth answering that nobody has answered or, given an annotator, that they have not."""
    return [each for each in project.ask(n + len(skip), strategy, annotator) if each.id not in skip][:n]


@router.post("/questions")
def question_on(
    relation: Annotated[str, Body()],
    subject: Annotated[str, Body()],
    object: Annotated[str, Body()],
    project: TheProject,
    step: Step | None = None,
) -> Question:
    """The question whose answer judges a fact, or one step of its chains."""
    if step is None:
        return project.question_on_fact(relation, subject, object)
    if step.rule:
        return project.question_on_step(step)
    atom = concluded(step)
    x, y = (step.entities.get(term.name, term.name) for term in (atom.subject, atom.object))
    return project.question_on_fact(atom.column.name, x, y)


@router.post("/questions/implication")
def question_on_phrases(
    phrases: Annotated[list[str], Body(min_length=1)], conclusion: Annotated[str, Body()], project: TheProject
) -> Question:
    """The question whether any of these phrases implies a conclusion, such as `owns(Y, X)`."""
    return project.question_on_step(Step(" | ".join(map(quote, phrases)), conclusion, belief=1))


@router.post("/answers")
async def answer(answers: list[Answer], project: TheProject) -> Recorded:
    """Record answers: all of them, or none. The reply comes once they are on disk, before any learning."""
    # Asyncio's threads are not FastAPI's, which may all be waiting for the beliefs.
    return Recorded(await asyncio.to_thread(project.record, *answers))


@router.get("/changes/{round}")
def changes(
    round: Annotated[int, Path(ge=1, lt=2**63)],
    project: TheProject,
    since: Annotated[int | None, Query(ge=1)] = None,
    limit: Annotated[int, Query(ge=0)] = 5,
) -> Changes:
    """The facts that a round of feedback added and withdrew, or all the rounds from `since` up to it."""
    change = project.changes(round, since)
    return Changes(*(Page(len(facts), named(project, facts[:limit])) for facts in (change.added, change.withdrawn)))


@router.post("/audit")
def audit(
    project: TheProject,
    n: Annotated[int, Body(ge=1, le=MAX_QUESTIONS)] = 20,
    relation: Annotated[str | None, Body()] = None,
) -> list[Question]:
    """Draw facts at random. Answer them like any other question; these answers never train."""
    return project.audit(n, relation)


@router.get("/precision")
def precision(project: TheProject) -> list[Precision]:
    """What the audits show, for each relation and threshold."""
    return project.precision()
