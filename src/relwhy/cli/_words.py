"""Numbers, facts and commands as they stand in a message."""

import shlex
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from relwhy.feedback.agreement import Agreement
    from relwhy.records import Fact, Triple


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def arrow(fact: "Fact | Triple") -> str:
    return f"{fact.subject} -[{fact.relation}]-> {fact.object}"


def command(*words: object) -> str:
    """A command line that can be pasted."""
    return shlex.join(["relwhy", *map(str, words)])


def agreement_line(agreement: "Agreement") -> str:
    if agreement.alpha is None:
        return "Agreement is unknown until two annotators answer the same question."
    return f"Agreement is {agreement.alpha:.2f} (Krippendorff's alpha: 1 is full agreement, 0 is chance)."
