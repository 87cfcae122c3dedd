"""Formulae in plain words."""

from collections.abc import Mapping

from relwhy.beliefs.definitions import is_phrase
from relwhy.beliefs.plausibility import standard
from relwhy.logic import And, Atom, Declaration, Distinct, Formula, Implies, Not, Or
from relwhy.logic.formulae import LETTER

_TYPES = {"PER": "a person", "ORG": "an organisation", "LOC": "a place", "TIME": "a time", "NUM": "a number"}


def in_words(formula: Formula, declarations: Mapping[str, Declaration]) -> str:
    """A relation reads as its description, if that holds X and Y, and otherwise by its name."""
    match formula:
        case Atom(column, subject, object_):
            declared = None if column.phrase else declarations.get(column.name)
            said = column.name if column.phrase else (declared and declared.description) or ""
            if not is_phrase(said):
                return f'{subject.name} has the relation "{column.name}" to {object_.name}' + f" ({said})" * bool(said)
            names = {"X": subject.name, "Y": object_.name}
            said = LETTER.sub(lambda letter: names.get(letter[0], letter[0]), said)
            return f'"{said}"' if column.phrase else said
        case Distinct(subject, object_):
            return f"{subject.name} is not {object_.name}"
        case Not(part):
            return f"it is false that {in_words(part, declarations)}"
        case And(parts) | Or(parts):
            return (" and " if isinstance(formula, And) else " or ").join(
                in_words(part, declarations) for part in parts
            )
        case Implies(premise, conclusion):
            return f"if {in_words(premise, declarations)} then {in_words(conclusion, declarations)}"


def types_in_words(atom: Atom, declarations: Mapping[str, Declaration]) -> str:
    """As "X is a person and Y a place", or "" for a relation without types."""
    declared = declarations.get(atom.column.name)
    if not declared or not declared.types:
        return ""
    kinds = (_TYPES.get(standard(name), name) for name in declared.types)
    (first, first_kind), (second, second_kind) = sorted(zip((atom.subject.name, atom.object.name), kinds, strict=True))
    return f"{first} is {first_kind} and {second} {second_kind}"
