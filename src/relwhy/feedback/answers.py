"""The five grades of an answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from relwhy.errors import InputError

Grade = Literal["yes", "weakly", "unsure", "barely", "no"]
GRADES: dict[Grade, float] = {"yes": 1.0, "weakly": 0.75, "unsure": 0.5, "barely": 0.25, "no": 0.0}


@dataclass(frozen=True, slots=True)
class Answer:
    """`id` is the question's."""

    id: str
    answer: Grade
    annotator: str = ""
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.answer not in GRADES:
            raise InputError(f"{self.answer!r} is not an answer. Write one of {', '.join(GRADES)}.")


def standing(answers: Iterable[Answer]) -> list[Answer]:
    """Each annotator's last answer to each question."""
    return list({(answer.id, answer.annotator): answer for answer in answers}.values())
