"""Documents and the entities in them."""

from fastapi import APIRouter, UploadFile

from relwhy.project import Added, DocumentSummary, EntitySummary, Ignore, Merge, Retype, Split
from relwhy.web.context import Page, Paging, Recorded, TheProject, TheServer
from relwhy.web.refusals import StrictRoute

router = APIRouter(tags=["Documents and entities"], route_class=StrictRoute)


@router.get("/documents")
def documents(project: TheProject, part: Paging, search: str = "") -> Page[DocumentSummary]:
    """The documents whose names hold `search`."""
    return Page.of(project.documents(search), part)


@router.post("/documents")
def upload(files: list[UploadFile], project: TheProject) -> Added:
    """Add files, sent as multipart/form-data. A file replaces an earlier upload of the same name."""
    return project.upload({file.filename or "": file.file.read() for file in files})


@router.delete("/documents", status_code=204)
def remove_document(name: str, project: TheProject, server: TheServer) -> None:
    """Take a document out of the project, with the facts that only it supports."""
    server.removals.remove(project, name)


@router.post("/documents/restore", status_code=204)
def restore_document(name: str, project: TheProject, server: TheServer) -> None:
    """Bring back one of the documents that were last removed here, by reading its file again."""
    server.removals.restore(project, name)


@router.get("/entities")
def entities(project: TheProject, part: Paging, search: str = "") -> Page[EntitySummary]:
    """Entities, the most mentioned first."""
    return Page.of(project.entities(search), part)


@router.post("/entities/merge")
def merge_entity(edit: Merge, project: TheProject, annotator: str = "") -> Recorded:
    """Make two entities one."""
    return Recorded(project.record(edit, annotator=annotator))


@router.post("/entities/split")
def split_entity(edit: Split, project: TheProject, annotator: str = "") -> Recorded:
    """Make a new entity of the mentions that are spelled `name`, or stand in `documents`, or both."""
    return Recorded(project.record(edit, annotator=annotator))


@router.post("/entities/retype")
def retype_entity(edit: Retype, project: TheProject, annotator: str = "") -> Recorded:
    """Give an entity another type."""
    return Recorded(project.record(edit, annotator=annotator))


@router.post("/entities/ignore")
def ignore_entity(edit: Ignore, project: TheProject, annotator: str = "") -> Recorded:
    """Leave an entity out of every fact."""
    return Recorded(project.record(edit, annotator=annotator))
