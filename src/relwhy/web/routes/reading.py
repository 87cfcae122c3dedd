"""The reader, for programs."""

from typing import Annotated, Any

from fastapi import APIRouter, Body
from pydantic import SkipValidation

from relwhy.errors import InputError
from relwhy.extraction.facts import facts_in
from relwhy.formats import mention_from, parse_marked
from relwhy.records import Document, Fact, Mention, Prediction
from relwhy.web.context import TheServer
from relwhy.web.refusals import StrictRoute

MAX_MENTIONS = 10_000
MAX_TEXT = 1_000_000

router = APIRouter(tags=["Reader"], route_class=StrictRoute)

# The schema shows the record. Checking it is left to `formats`, so that it reads as it does from a file.
MentionBody = SkipValidation[Mention | str]


@router.post("/predict")
def predict(
    mentions: Annotated[list[MentionBody], Body(max_length=MAX_MENTIONS)],
    server: TheServer,
    model: str | None = None,
    scores: bool = False,
) -> list[Prediction]:
    """Label pairs of entities, in order. Each is a mention, or a sentence with two entities in [brackets].

    A mention that comes with a `rationale` is labelled from those words.
    """
    reader = server.readers.get(server.readers.choose(model, usual="nominals"))
    checked = [to_mention(body, f"Mention {number}") for number, body in enumerate(mentions, 1)]
    return list(reader.predict_all(checked, scores=scores))


@router.post("/extract")
def extract(
    text: Annotated[str, Body(embed=True, max_length=MAX_TEXT)], server: TheServer, model: str | None = None
) -> list[Fact]:
    """The facts that a text states, with their sentences and rationales."""
    [facts] = facts_in(server.readers.observer(server.readers.choose(model)), [Document("text", text)])
    return facts


def to_mention(body: Any, place: str = "The mention") -> Mention:
    try:
        if not isinstance(body, dict | str):
            raise InputError("It must be an object with text, head and tail, or a sentence with two [entities].")
        return parse_marked(body) if isinstance(body, str) else mention_from(body)
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
