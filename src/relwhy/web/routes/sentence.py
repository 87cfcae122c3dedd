"""Looking into the reader, correcting it and retraining it."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body

from relwhy.errors import InputError
from relwhy.formats.marked import is_marked
from relwhy.labels import NO_RELATION, split_label
from relwhy.records import Mention, Span
from relwhy.web import retraining
from relwhy.web.context import TheServer
from relwhy.web.refusals import StrictRoute
from relwhy.web.routes.reading import MentionBody, to_mention
from relwhy.web.sentences import SentenceReading, read_pair, read_sentences
from relwhy.web.tasks import Task

MAX_TEXT = 20_000

router = APIRouter(tags=["Sentences and corrections"], route_class=StrictRoute)


@dataclass(frozen=True, slots=True)
class Label:
    """`reversed` means that the relation runs from the tail to the head."""

    label: str
    relation: str
    reversed: bool


@dataclass(frozen=True, slots=True)
class Model:
    """`corrections` counts those that have been folded into it."""

    name: str
    labels: list[Label]
    none_label: str
    finds_entities: bool
    corrections: int


@router.get("/model")
def describe_model(server: TheServer, model: str | None = None) -> Model:
    """A reader, with the labels that a correction may use: the project's relations, then its own."""
    name = server.readers.choose(model)
    reader = server.readers.get(name)
    wanted = server.project.overview().relations if server.project else {}
    none_label = reader.none_label or NO_RELATION
    labels = dict.fromkeys([none_label, *sorted(wanted.keys() - set(reader.relations)), *sorted(reader.labels)])
    described = [Label(label, *split_label(label)) for label in labels]
    return Model(name, described, none_label, server.readers.finds_entities(name), reader.folder.config.corrections)


@router.post("/sentences")
def sentences(
    text: Annotated[str, Body(max_length=MAX_TEXT)],
    server: TheServer,
    head: Span | None = None,
    tail: Span | None = None,
    model: str | None = None,
) -> list[SentenceReading]:
    """Each sentence with its words, entities and relations. Offsets or [brackets] choose one pair instead."""
    name = server.readers.choose(model)
    if head and tail:
        spans = {role: {"start": span.start, "end": span.end} for role, span in (("head", head), ("tail", tail))}
        return [read_pair(server.readers, name, to_mention({"text": text, **spans}))]
    if is_marked(text):
        return [read_pair(server.readers, name, to_mention(text))]
    return read_sentences(server.readers, name, text)


@router.get("/corrections")
def corrections(server: TheServer, model: str | None = None) -> list[Mention]:
    """The latest correction of each pair, oldest first."""
    return server.corrections.all(server.readers.choose(model))


@router.post("/corrections", status_code=204)
def correct(
    mention: Annotated[MentionBody, Body()],
    server: TheServer,
    annotator: Annotated[str, Body()] = "",
    model: str | None = None,
) -> None:
    """Save a mention with its right label, its right rationale, or both."""
    corrected = to_mention(mention)
    if corrected.label is None and corrected.rationale is None:
        raise InputError("A correction needs a label, a rationale, or both.")
    server.corrections.add(server.readers.choose(model), corrected, annotator)


@router.delete("/corrections/{id}", status_code=204)
def remove_correction(id: str, server: TheServer, annotator: str = "", model: str | None = None) -> None:
    """Take a correction back. The reader forgets it when it is next retrained."""
    server.corrections.remove(server.readers.choose(model), id, annotator)


@router.post("/retrain", status_code=202)
def retrain(server: TheServer, model: str | None = None) -> Task:
    """Fold the corrections into the reader and switch to it. The task's result compares before and after."""
    name, saved = server.readers.choose(model), server.corrections
    job = partial(retraining.retrain, server.readers, name, saved.all(name), saved.folder)
    return server.tasks.start("Retraining", job)
