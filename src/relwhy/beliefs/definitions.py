"""What a declaration says by itself: its description, or failing that its name, read as a rule."""

import re
from dataclasses import replace

from relwhy.logic import Atom, Column, Declaration, Implies, Rule, X, Y
from relwhy.text.kinds import kind_of
from relwhy.text.lexicon import VERBS
from relwhy.text.phrases import variables_in
from relwhy.text.stems import stem, stems

DEFINITION = 0.9  # How often a description such as "X was born in Y" holds when read as a rule.
_VERB_STEMS = stems(VERBS)


def is_phrase(description: str) -> bool:
    return sorted(variable[0] for variable in variables_in(description)) == ["X", "Y"]


def name_in_words(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()


def described(declared: Declaration, exemplified: bool) -> Declaration:
    """With its name for a description, if it has none and the name says which way the relation runs.

    `parent` reads "X is the parent of Y", unless rules, facts or the reader have `exemplified` it and may differ.
    """
    phrase = None if declared.description else _name_as_phrase(declared.name)
    if not phrase or (_is_noun(phrase) and not declared.symmetric and (exemplified or _has_two_types(declared))):
        return declared
    return replace(declared, description=phrase)


def definitions_of(declared: Declaration) -> list[Rule]:
    """A noun between two types, as in `employer(PER, ORG)`, is read both ways, and the types choose."""
    phrase, orders = declared.description, [(X, Y)]
    if not phrase and _has_two_types(declared):
        phrase, orders = _name_as_phrase(declared.name), [(X, Y), (Y, X)]
    premises = [Atom(Column(phrase, phrase=True), *order) for order in orders] if phrase and is_phrase(phrase) else []
    return [Rule(Implies(premise, Atom(Column(declared.name))), DEFINITION) for premise in premises]


def _name_as_phrase(name: str) -> str | None:
    """`owns` reads "X owns Y", `bornIn` "X born in Y" and `part_of` "X is part of Y". A code has no reading."""
    words = name_in_words(name.rsplit("/", 1)[-1]).split()
    if not words or not all(word.isalpha() and len(word) > 1 for word in words):
        return None
    said, first, last = " ".join(words), kind_of(words[0], False), kind_of(words[-1], False)
    if first in ("v", "b", "h") or (words[0].endswith("s") and stem(words[0]) in _VERB_STEMS):
        return f"X {said} Y"
    if last in ("p", "o", "t"):
        return f"X is {said} Y"
    return f"X is the {said} of Y" if last in ("w", "g") else None


def _is_noun(phrase: str) -> bool:
    return phrase.startswith("X is the ")


def _has_two_types(declared: Declaration) -> bool:
    return len(set(declared.types or ())) == 2
