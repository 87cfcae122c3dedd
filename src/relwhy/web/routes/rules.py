"""Editing rules.txt."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body

from relwhy.explain import RuleReport, Suggestion
from relwhy.project import RulesFile
from relwhy.web.context import TheProject
from relwhy.web.refusals import StrictRoute

MAX_DRAFT = 1_000_000

router = APIRouter(tags=["Rules"], route_class=StrictRoute)

Draft = Annotated[str, Body(embed=True, max_length=MAX_DRAFT)]


@dataclass(frozen=True, slots=True)
class Problem:
    """`line` and `column` count from 1, the column in code points."""

    line: int
    column: int
    message: str


@router.get("/rules")
def read_rules(project: TheProject) -> RulesFile:
    """The text of rules.txt, with the version that saving needs."""
    return project.rules_file()


@router.put("/rules")
def save_rules(file: RulesFile, project: TheProject) -> RulesFile:
    """Replace rules.txt. If the file no longer has this version, nothing is written and the status is 409."""
    return project.save_rules(file.text, file.version)


@router.post("/rules/check")
def check_rules(text: Draft, project: TheProject) -> list[Problem]:
    """Every error in a draft."""
    return [Problem(error.line, error.column, error.problem) for error in project.check_rules(text)]


@router.post("/rules/report")
def report_rules(text: Draft, project: TheProject) -> list[RuleReport]:
    """The coverage, conflicts and examples of each rule in a draft, which need not be saved."""
    return project.rules(text)


@router.get("/rules/suggestions")
def suggest_rules(project: TheProject) -> list[Suggestion]:
    """Rules that the documents and facts bear out."""
    return project.suggest()
