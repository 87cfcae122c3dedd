"""From one line of a rules file to a declaration or a rule."""

import re
from collections import Counter
from functools import cache

from lark import Lark, Token, Transformer_NonRecursive, Tree, v_args

from relwhy.logic.formulae import (
    LETTER,
    And,
    Atom,
    Column,
    Constant,
    Distinct,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    Variable,
)
from relwhy.logic.rules import Declaration, Rule


class Mistake(Exception):
    """What is wrong with a line, and the offset where it starts."""

    def __init__(self, message: str, offset: int | None) -> None:
        self.message, self.offset = message, offset or 0


@cache
def parser() -> Lark:
    return Lark.open("rules.lark", rel_to=__file__, parser="lalr")


def text_of(token: Token) -> str:
    return str(token) if token.type == "NAME" else re.sub(r"""\\(["`\\])""", r"\1", token[1:-1])


def _term(token: Token) -> Term:
    if token.type == "QUOTED":
        return Constant(text_of(token))
    if not LETTER.fullmatch(token):
        meant = token.upper() if len(token) == 1 else f'"{token}"'
        raise Mistake(
            f"a variable is one capital letter, and an entity is quoted. Did you mean {meant}?", token.start_pos
        )
    return Variable(str(token))


@v_args(inline=True)
class Builder(Transformer_NonRecursive[Token, Declaration | Rule | None]):
    def __init__(self, tree: Tree[Token]) -> None:
        super().__init__()
        tokens = tree.scan_values(lambda value: isinstance(value, Token))
        self.uses = Counter(letter for token in tokens for letter in set(LETTER.findall(token)))

    def start(self) -> None:
        return None

    def declaration(self, name: Token, types: tuple[str, str] | None, *rest: Token) -> Declaration:
        descriptions = [token for token in rest if token.type == "QUOTED"]
        if len(descriptions) > 1:
            raise Mistake("a relation has one description. Join the two.", descriptions[1].start_pos)
        description = text_of(descriptions[0]) if descriptions else ""
        return Declaration(text_of(name), types, description or None, len(rest) > len(descriptions))

    def types(self, subject: Token, object_: Token) -> tuple[str, str]:
        return text_of(subject), text_of(object_)

    def rule(self, weight: Token | None, formula: Formula) -> Rule:
        if weight and float(weight) > 1:
            raise Mistake("a weight is how often the rule holds, from 0 to 1, as in 0.8.", weight.start_pos)
        return Rule(formula, float(weight or 1))

    def implies(self, premise: Formula, conclusion: Formula) -> Formula:
        return Implies(premise, conclusion)

    def either(self, *parts: Formula) -> Formula:
        return Or(parts)

    def both(self, *parts: Formula) -> Formula:
        return And(parts)

    def negation(self, part: Formula) -> Formula:
        return Not(part)

    def distinct(self, left: Token, right: Token) -> Formula:
        return Distinct(_term(left), _term(right))

    def atom(self, name: Token, subject: Token, object_: Token) -> Formula:
        return Atom(Column(text_of(name)), _term(subject), _term(object_))

    def phrase(self, token: Token, subject: Token | None, object_: Token | None) -> Formula:
        """The variable that stands first becomes the column's X, so that one phrase is one column."""
        text = " ".join(text_of(token).replace("…", "...").split())
        letters = self._variables(token, text)
        slots = dict(zip(letters, "XY", strict=True))
        column = Column(LETTER.sub(lambda letter: slots.get(letter[0], letter[0].lower()), text), phrase=True)
        if subject is None or object_ is None:
            return Atom(column, *map(Variable, letters))
        given = dict(zip(sorted(letters), (_term(subject), _term(object_)), strict=True))
        return Atom(column, given[letters[0]], given[letters[1]])

    def _variables(self, token: Token, text: str) -> list[str]:
        """In "X lowers vitamin K in Y", K is a word: it is not X, Y or Z, or the rule has it nowhere else."""
        letters = LETTER.findall(text)
        shared = [letter for letter in letters if self.uses[letter] > 1]
        for chosen in (letters, shared, [letter for letter in letters if letter in "XYZ"]):
            if len(chosen) == len(set(chosen)) == 2:
                return chosen
        raise Mistake(
            'a phrase holds two variables, each one capital letter used once, as in "X was born in Y".', token.start_pos
        )
