"""Guessing what the writer of a faulty rule meant."""

import re
from collections.abc import Collection

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from relwhy.logic.formulae import LETTER, Column
from relwhy.logic.grammar import Mistake

_HABITS = {
    r"-+>|→|⟹|implies\b|then\b|=+>?": "=>",
    r"and\b|&&?|\^": "&",
    r"or\b|\|\|?": "|",
    r"~": "!",
    r"<>|/=": "!=",
}
_EXPECTED = {
    "NAME": "a name",
    "QUOTED": "a quoted phrase",
    "LPAR": "(",
    "RPAR": ")",
    "COMMA": "a comma",
    "COLON": "a colon after the weight",
    "_IMPLIES": "=>",
    "_AND": "&",
    "_OR": "|",
    "SYMMETRIC": "symmetric",
}


def syntax_mistake(line: str, error: UnexpectedInput) -> Mistake:
    assert isinstance(error, UnexpectedToken | UnexpectedCharacters)
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    offset = len(line.rstrip()) if ended else error.pos_in_stream or 0
    before, rest = line[:offset], line[offset:]
    allowed = (error.accepts or error.expected) if isinstance(error, UnexpectedToken) else error.allowed
    expected = " or ".join(words for terminal, words in _EXPECTED.items() if terminal in allowed)
    found = "the line ends" if ended else f"found {re.split(r'[ (]', rest)[0][:30] or rest[0]!r}"
    return Mistake(f"expected {expected}, but {found}. {_advice(before, rest)}".strip(), offset)


def _advice(before: str, rest: str) -> str:
    words = before.split()
    last_word = re.search(r"[\w-]*(?=\s*$)", before)
    word = last_word[0] if last_word else ""
    for habit, sign in _HABITS.items():
        if re.match(habit, rest, re.IGNORECASE) and not before.endswith("=>"):
            return f"Did you mean {sign}?"
    guesses = [
        (len(words) == 1 and _distance(words[0].lower(), "relation") <= 2, "Did you mean relation?"),
        (_distance(rest.split("#")[0].strip().lower(), "symmetric") <= 2, "Did you mean symmetric?"),
        (word.lower() == "not", "Write ! for not."),
        (re.match(r"['‘’]", rest), "A phrase takes double quotes."),
        (re.match(r"""(["“„`])[^"“”`]*$""", rest), "This quote is never closed."),
        (re.fullmatch(r"\s*\d+", before), "Write a weight as in 0.8:"),
        (LETTER.fullmatch(word) and rest[:1].isalpha(), "A phrase takes double quotes."),
        (word and rest[:1].isalpha(), "A name with spaces takes backticks, as in `place of birth`."),
        (re.search(r"\w\([^()]*$", before) and rest[:1] in ",)", "A relation takes two arguments."),
    ]
    return next((advice for fits, advice in guesses if fits), "")


def misspelt(name: str, names: Collection[str]) -> str | None:
    """The complaint, if `name` is new and is one slip away from one of `names`."""
    if name in names:
        return None
    for other in sorted(names):
        if _one_slip(*(re.sub(r"[\W_]", "", each).casefold() for each in (name, other))):
            return (
                f"there is no relation {Column(name)}. Did you mean {Column(other)}? "
                f"If it is a new one, declare it: relation {Column(name)}"
            )
    return None


def _one_slip(name: str, other: str) -> bool:
    # P131 and P137 are meant to differ.
    if re.findall(r"\d", name) != re.findall(r"\d", other) or _is_counterpart(name, other):
        return False
    return _distance(name, other) <= (len(other) >= (4 if name[:1] == other[:1] else 5))


def _is_counterpart(name: str, other: str) -> bool:
    """As are employer and employee, likes and liked, or typeA and typeB."""
    return name[:-1] == other[:-1] and name != other and {name[-1:], other[-1:]} <= set("abcders")


def _distance(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA

    return OSA.distance(one, other)
