"""A question for a person, and the verdict on it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from relwhy.logic import Rule, parse_rule
from relwhy.records import Evidence

_parsed = lru_cache(maxsize=100_000)(parse_rule)


@dataclass(frozen=True, slots=True)
class Question:
    """`premise` and `conclusion` are rule syntax, `text` is the plain sentence, and `patterns` the premise's phrases.

    `pairs` is a uniform sample of the (X, Y) that match the premise, and `coverage` counts them all.
    `relation` is None when the conclusion is a phrase; `reversed` means relation(Y, X).
    """

    id: str
    kind: Literal["implication", "fact"]
    text: str
    premise: str | None
    conclusion: str
    relation: str | None
    reversed: bool
    pairs: tuple[tuple[str, str], ...]
    examples: tuple[Evidence, ...] = ()
    patterns: tuple[str, ...] = ()
    coverage: int = 1


@dataclass(frozen=True, slots=True)
class Verdict:
    """`belief` runs from 0 for no to 1 for yes, and `weight` is how far the answers behind it are trusted."""

    question: Question
    belief: float
    weight: float = 1.0

    @property
    def rule(self) -> Rule:
        question = self.question
        written = f"{question.premise} => {question.conclusion}" if question.premise else question.conclusion
        return Rule(_parsed(written).formula, self.belief)
