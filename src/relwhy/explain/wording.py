"""Ground atoms and rules, put for a person."""

from collections.abc import Mapping, Sequence

from relwhy.logic import Atom, Entities, Rule
from relwhy.logic.formulae import LETTER, Term


def in_words(atom: Atom, bound: Mapping[Term, int], entities: Entities) -> str:
    """As `employee(Ada, MIT)` or `"Ada works for MIT"`. A term that is not bound keeps its own name."""
    x, y = (entities.names[bound[term]] if term in bound else term.name for term in (atom.subject, atom.object))
    if not atom.column.phrase:
        return f"{atom.column}({x}, {y})"
    return '"' + LETTER.sub(lambda letter: {"X": x, "Y": y}.get(letter[0], letter[0]), atom.column.name) + '"'


def whose(rule: Rule) -> str:
    return f"The rule on line {rule.line}" if rule.line else "An answer"


def listed(items: Sequence[str], word: str, most: int = 4) -> str:
    shown = list(items) if len(items) <= most else [*items[: most - 1], f"{len(items) - most + 1} more"]
    return shown[0] if len(shown) == 1 else f"{', '.join(shown[:-1])} {word} {shown[-1]}"
