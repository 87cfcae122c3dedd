"""Reading a rules file, with errors that give the line, the column and what was probably meant."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import cast
from unicodedata import normalize

from lark import Token, Tree, UnexpectedInput
from lark.exceptions import VisitError

from relwhy.errors import InputError
from relwhy.formats import read_text
from relwhy.logic.clauses import cases
from relwhy.logic.formulae import LETTER, variables
from relwhy.logic.grammar import Builder, Mistake, parser, text_of
from relwhy.logic.grounding import bound_by, plans
from relwhy.logic.hints import misspelt, syntax_mistake
from relwhy.logic.rules import Declaration, Rule, RuleSet

MAX_LINE = 10_000
MAX_PARTS = 200


class RuleError(InputError):
    """`line` and `column` count from 1; `problem` is the message without its place."""

    def __init__(self, source: str, line: int, text: str, mistake: Mistake) -> None:
        self.line, self.column, self.problem = line, mistake.offset + 1, mistake.message
        start = max(0, mistake.offset - 80)
        shown = "".join(letter if letter.isprintable() else " " for letter in text[start : start + 120])
        caret = " " * (mistake.offset - start) + "^"
        super().__init__(f"{source}, line {line}, column {self.column}: {self.problem}\n  {shown}\n  {caret}")


def read_rules(path: str | Path, known: Iterable[str] = ()) -> RuleSet:
    return parse_rules(read_text(path), str(path), known)


def parse_rules(text: str, source: str = "rules.txt", known: Iterable[str] = ()) -> RuleSet:
    """`known` are the relations that the data has. A new name that is one slip away from them is an error."""
    rules, errors = _parse(text, source, known)
    if errors:
        raise errors[0]
    return rules


def check_rules(text: str, known: Iterable[str] = ()) -> list[RuleError]:
    """Every error, in the order of the lines."""
    return _parse(text, "rules.txt", known)[1]


def parse_rule(text: str) -> Rule:
    """One rule that comes from no file."""
    rules = parse_rules(text, "rule").rules
    if len(rules) != 1:
        raise InputError(f"Expected one rule, but found {len(rules)} in {text!r}.")
    return replace(rules[0], line=None)


def _parse(text: str, source: str, known: Iterable[str]) -> tuple[RuleSet, list[RuleError]]:
    rules: list[Rule] = []
    declarations: dict[str, Declaration] = {}
    errors: list[RuleError] = []
    uses: list[tuple[int, str, Token]] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", normalize("NFC", text.removeprefix("\ufeff"))), 1):
        try:
            tree = _tree(line)
            statement = _statement(tree)
            if isinstance(statement, Declaration) and declarations.setdefault(statement.name, statement) != statement:
                raise Mistake(f"{statement.name} is already declared in another way. Keep one of the two.", 0)
        except Mistake as mistake:
            errors.append(RuleError(source, number, line, mistake))
            continue
        if isinstance(statement, Rule):
            rules.append(replace(statement, line=number))
        uses += [(number, line, cast(Token, atom.children[0])) for atom in tree.find_data("atom")]
    names = {*known, *declarations}
    problems = {name: misspelt(name, names) for name in {text_of(token) for _, _, token in uses}}
    for number, line, token in uses:
        if problem := problems[text_of(token)]:
            errors.append(RuleError(source, number, line, Mistake(problem, token.start_pos)))
    errors.sort(key=lambda error: (error.line, error.column))
    return RuleSet(tuple(rules), tuple(declarations.values())), errors


def _tree(line: str) -> Tree[Token]:
    if len(line) > MAX_LINE:
        raise Mistake(f"a line may have {MAX_LINE:,} characters. Split it into several rules.", MAX_LINE)
    try:
        tree = parser().parse(line)
    except UnexpectedInput as error:
        raise syntax_mistake(line, error) from None
    if sum(1 for _ in tree.iter_subtrees()) > MAX_PARTS:
        raise Mistake(f"a rule may have {MAX_PARTS} parts. Split it into several rules.", 0)
    return tree


def _statement(tree: Tree[Token]) -> Declaration | Rule | None:
    try:
        statement = Builder(tree).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None
    if isinstance(statement, Rule):
        _check_variables(statement, tree)
    return statement


def _check_variables(rule: Rule, tree: Tree[Token]) -> None:
    try:
        cases(rule.conclusion, False)
        bindings = [bound_by(case, True, False) | bound_by(breach, True) for case, breach in plans(rule)]
    except InputError as error:
        raise Mistake(str(error), 0) from None
    for variable in variables(rule.formula):
        if all(variable in bound for bound in bindings):
            continue
        tokens = tree.scan_values(lambda value: isinstance(value, Token))
        offsets = [(t.start_pos or 0) + m.start() for t in tokens for m in LETTER.finditer(t) if m[0] == variable.name]
        spare = [other for other in variables(rule.premise) if other not in variables(rule.conclusion)]
        if any(variable in bound for bound in bindings):
            advice = "Each side of | needs it."
        else:
            advice = f"Did you mean {spare[0]}?" if spare else "Use it in a relation or phrase before =>."
        raise Mistake(f"{variable} is missing from the premise, so it could be any entity. {advice}", offsets[-1])
