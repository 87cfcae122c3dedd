"""Questions out to a spreadsheet or a crowd platform, and answers back."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from relwhy.errors import InputError
from relwhy.formats.columns import Columns, Row, cell, optional_cell
from relwhy.formats.output import Out, output, write_json_lines
from relwhy.formats.rows import read_rows, write_rows
from relwhy.formats.skipped import Skipped

_EXAMPLES = 3
_ABOUT = ("kind", "premise", "conclusion", "relation")
_HEADER = (
    "id",
    "question",
    "answer",
    "annotator",
    *(f"example_{n + 1}" for n in range(_EXAMPLES)),
    "patterns",
    *_ABOUT,
)
_ANSWER = Columns(
    {
        "id": "question_id Input.id",
        "answer": "Answer.answer Answer.answer.label grade response judgement judgment",
        "annotator": "WorkerId worker rater reviewer user",
        "seconds": "WorkTimeInSeconds lead_time",
    },
    required=("id", "answer"),
    advice="It must name id and answer, and may name annotator and seconds.",
)
_GRADES = {"yes": "y true", "weakly": "", "unsure": "?", "barely": "", "no": "n false"}
_SPELLINGS = {spelling: grade for grade, others in _GRADES.items() for spelling in (grade, *others.split())}


def write_questions(questions: Iterable[object], out: Out, format: str = "csv", *, overwrite: bool = False) -> None:
    """A table has empty columns for the answer and the annotator, and reads back once they are filled in."""
    with output(out, overwrite=overwrite) as file:
        if format == "jsonl":
            write_json_lines(questions, file)
        else:
            rows = (_row(msgspec.to_builtins(question)) for question in questions)
            write_rows(file, _HEADER, rows, format)


def read_answers(path: str | Path, skipped: Skipped | None = None) -> Iterator[dict[str, Any]]:
    """The id, answer, annotator and seconds of each row. A question left without an answer is passed over."""
    return filter(None, read_rows(path, _ANSWER, _answer, skipped))


def _row(question: dict[str, Any]) -> list[object]:
    shown = [example if isinstance(example, str) else example["text"] for example in question.get("examples", ())]
    examples = [" ".join(text.split()) for text in [*shown, *[""] * _EXAMPLES][:_EXAMPLES]]
    patterns = " | ".join(question.get("patterns", ()))
    return [question["id"], question["text"], "", "", *examples, patterns, *map(question.get, _ABOUT)]


def _answer(row: Row) -> dict[str, Any] | None:
    if not (written := optional_cell(row, "answer")):
        return None
    if not (grade := _SPELLINGS.get(written.casefold().rstrip(".!"))):
        raise InputError(f"{written!r} is not an answer. Write one of: {', '.join(_GRADES)}.")
    annotator = optional_cell(row, "annotator") or ""
    return {"id": cell(row, "id"), "answer": grade, "annotator": annotator, "seconds": _seconds(row)}


def _seconds(row: Row) -> float | None:
    if (written := optional_cell(row, "seconds")) is None:
        return None
    try:
        seconds = float(written.replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise InputError(f"{written!r} is not a number of seconds. Write one such as 4.5, or leave it empty.")
    return seconds
