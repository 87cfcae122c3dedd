"""Formulae as small values. `str` of any of them is rule syntax that parses back to the same meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from relwhy.text.kinds import IDEOGRAPH

BARE_NAME = r"[^\W\d][\w:./-]*"
LETTER = re.compile(rf"(?<![^\W{IDEOGRAPH}])[A-Z](?![^\W{IDEOGRAPH}])")


def quote(text: str, mark: str = '"') -> str:
    return mark + re.sub(r"[\r\n]", " ", text).replace("\\", "\\\\").replace(mark, "\\" + mark) + mark


@dataclass(frozen=True, slots=True, order=True)
class Column:
    """What can hold for an ordered pair: a relation, or a phrase in which X is the subject and Y the object."""

    name: str
    phrase: bool = False

    def __str__(self) -> str:
        if self.phrase:
            return quote(self.name)
        return self.name if re.fullmatch(BARE_NAME, self.name) else quote(self.name, "`")


@dataclass(frozen=True, slots=True)
class Variable:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Constant:
    """An entity, by its identity."""

    name: str

    def __str__(self) -> str:
        return quote(self.name)


Term: TypeAlias = Variable | Constant
X, Y, Z = Variable("X"), Variable("Y"), Variable("Z")


@dataclass(frozen=True, slots=True)
class Atom:
    column: Column
    subject: Term = X
    object: Term = Y

    def __str__(self) -> str:
        terms = {"X": self.subject, "Y": self.object}
        if self.column.phrase and self.subject != self.object and len(variables(self)) == 2:
            return quote(LETTER.sub(lambda letter: str(terms.get(letter[0], letter[0].lower())), self.column.name))
        return f"{self.column}({self.subject}, {self.object})"


@dataclass(frozen=True, slots=True)
class Distinct:
    subject: Term
    object: Term

    def __str__(self) -> str:
        return f"{self.subject} != {self.object}"


@dataclass(frozen=True, slots=True)
class Not:
    part: "Formula"

    def __str__(self) -> str:
        return "!" + _bracketed(self.part, Distinct, And, Or, Implies)


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple["Formula", ...]

    def __str__(self) -> str:
        return " & ".join(_bracketed(part, And, Or, Implies) for part in self.parts)


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple["Formula", ...]

    def __str__(self) -> str:
        return " | ".join(_bracketed(part, Or, Implies) for part in self.parts)


@dataclass(frozen=True, slots=True)
class Implies:
    premise: "Formula"
    conclusion: "Formula"

    def __str__(self) -> str:
        return f"{_bracketed(self.premise, Implies)} => {self.conclusion}"


Formula: TypeAlias = Atom | Distinct | Not | And | Or | Implies


def _bracketed(formula: Formula, *looser: type) -> str:
    return f"({formula})" if isinstance(formula, looser) else str(formula)


def leaves(formula: Formula, positive: bool = True) -> Iterator[tuple[Atom | Distinct, bool]]:
    """Each leaf, and whether its holding speaks for the formula rather than against it."""
    match formula:
        case Not(part):
            yield from leaves(part, not positive)
        case And(parts) | Or(parts):
            for part in parts:
                yield from leaves(part, positive)
        case Implies(premise, conclusion):
            yield from leaves(premise, not positive)
            yield from leaves(conclusion, positive)
        case _:
            yield formula, positive


def atoms(formula: Formula) -> list[Atom]:
    return list(dict.fromkeys(leaf for leaf, _ in leaves(formula) if isinstance(leaf, Atom)))


def terms(formula: Formula) -> list[Term]:
    return list(dict.fromkeys(term for leaf, _ in leaves(formula) for term in (leaf.subject, leaf.object)))


def variables(formula: Formula) -> list[Variable]:
    return [term for term in terms(formula) if isinstance(term, Variable)]
