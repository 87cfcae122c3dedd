"""Finding facts, explaining one, and downloading many."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import partial
from tempfile import TemporaryFile
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Query
from fastapi.responses import StreamingResponse

from relwhy.explain import Explanation
from relwhy.formats import FACT_FORMATS
from relwhy.logic import BELIEVED
from relwhy.project import Facts
from relwhy.records import Fact, Status
from relwhy.web.context import Page, Paging, TheProject
from relwhy.web.names import Named, named
from relwhy.web.wording import wording_of

CHUNK_BYTES = 1 << 16

router = APIRouter(tags=["Facts"])


@dataclass(frozen=True, slots=True)
class Row(Named):
    """A fact with only the number of its sentences. `GET /api/why` has the rest."""

    status: Status
    sentences: int


@dataclass(frozen=True, slots=True)
class Why:
    """`wording` has each premise and conclusion of the chains in plain words."""

    fact: Fact
    names: Named
    believed: bool
    explanation: Explanation
    wording: Mapping[str, str]
    neighbours: list[Named]


def _selection(
    project: TheProject,
    search: str = "",
    relation: str | None = None,
    entity: str | None = None,
    status: Status | None = None,
    minimum: Annotated[float, Query(ge=0, le=1)] = BELIEVED,
) -> Facts:
    return project.facts(relation, entity, search, minimum, status)


Selection = Annotated[Facts, Depends(_selection)]


@router.get("/facts")
def facts(selection: Selection, project: TheProject, part: Paging) -> Page[Row]:
    """Facts, the most believed first. `search` is any part of either entity's name."""
    page = list(selection[part])
    both = zip(page, named(project, page), strict=True)
    rows = [Row(**asdict(names), status=fact.status, sentences=len(fact.evidence)) for fact, names in both]
    return Page(len(selection), rows)


@router.get("/facts/download", response_class=StreamingResponse)
def download(
    selection: Selection, project: TheProject, after: BackgroundTasks, format: str = "csv"
) -> StreamingResponse:
    """The same selection as a file, with its evidence: csv, tsv, jsonl, parquet, turtle or neo4j."""
    file = TemporaryFile()  # noqa: SIM115  (it must outlive this function)
    after.add_task(file.close)
    project.export(selection, file, format)
    size = file.tell()
    file.seek(0)
    headers = {
        "Content-Disposition": f'attachment; filename="facts{FACT_FORMATS[format]}"',
        "Content-Length": str(size),
    }
    return StreamingResponse(iter(partial(file.read, CHUNK_BYTES), b""), 200, headers, "application/octet-stream")


@router.get("/why")
def why(relation: str, subject: str, object: str, project: TheProject) -> Why:
    """One fact, believed or not, with its chains, its sentences and other facts about its entities."""
    fact, explanation = project.fact(relation, subject, object), project.why(relation, subject, object)
    pair = {fact.subject, fact.object}
    around = project.neighbours(fact.subject, fact.object)
    others = [other for other in around if (other.relation, {other.subject, other.object}) != (relation, pair)]
    names, *neighbours = named(project, [fact, *others])
    wording = wording_of(explanation, project.declarations())
    return Why(fact, names, fact.confidence >= BELIEVED, explanation, wording, neighbours)
