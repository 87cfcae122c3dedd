"""Rules that might hold, found cheaply so that only they need to be counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from relwhy.explain.reasons import spread
from relwhy.logic import And, Atom, Cells, Column, Distinct, Implies, Observer, X, Y, Z
from relwhy.logic.pairs import flip, locate, unpack

MIN_SUPPORT = 3
MAX_PATTERNS = 3000
MAX_COMPOSITIONS = 200
FACTS_TRACED = 100  # For each relation.

Link = tuple[Column, bool]  # A relation, and whether it is followed backwards.


def from_premises(model: Observer, facts: Cells, wanted: list[Column], symmetric: frozenset[str]) -> Iterator[Implies]:
    """One pattern or relation implies a relation, either way round, for most of its pairs."""
    patterns = [column for column in model.columns if column.phrase][:MAX_PATTERNS]
    shown = [(column, model.observed(column)) for column in patterns]
    shown += [(column, facts.pairs(column)) for column in facts.cells]
    premises = [(column, spread(pairs, 200)) for column, pairs in shown if len(pairs) >= MIN_SUPPORT]
    if not premises:
        return
    sizes = np.array([len(pairs) for _, pairs in premises])
    together = np.concatenate([pairs for _, pairs in premises])
    backwards = flip(together)
    conclusions = [(Atom(column), together) for column in wanted]
    conclusions += [(Atom(column, Y, X), backwards) for column in wanted if column.name not in symmetric]
    for atom, pairs in conclusions:
        hits = np.add.reduceat(locate(facts.pairs(atom.column), pairs) >= 0, np.cumsum(sizes) - sizes, dtype=int)
        for position in np.flatnonzero((hits >= MIN_SUPPORT) & (2 * hits >= sizes)):
            if (premise := Atom(premises[position][0])) != atom:
                yield Implies(premise, atom)


def compositions(facts: Cells, wanted: list[Column], symmetric: frozenset[str]) -> Iterator[Implies]:
    """The two-step paths that most often lie beside a fact."""
    links: dict[int, dict[int, list[Link]]] = defaultdict(lambda: defaultdict(list))
    for column in facts.cells:
        for subject, object_ in _listed(facts.pairs(column)):
            links[subject][object_].append((column, False))
            if column.name not in symmetric:
                links[object_][subject].append((column, True))
    counts: Counter[tuple[Link, Link, Column]] = Counter()
    for column in wanted:
        for start, end in _listed(spread(facts.pairs(column), FACTS_TRACED)):
            middles = sorted((links[start].keys() & links[end].keys()) - {start, end})[:20]
            paths = (path for middle in middles for path in product(links[start][middle], links[middle][end]))
            counts.update(dict.fromkeys((*path, column) for path in paths).keys())
    for ((first, first_back), (second, second_back), column), count in counts.most_common(MAX_COMPOSITIONS):
        steps = (
            Atom(first, *((Y, X) if first_back else (X, Y))),
            Atom(second, *((Z, Y) if second_back else (Y, Z))),
        )
        returns = first == second and (first_back != second_back or first.name in symmetric)
        if count >= MIN_SUPPORT:
            yield Implies(And((*steps, Distinct(X, Z)) if returns else steps), Atom(column, X, Z))


def _listed(pairs: np.ndarray) -> Sequence[tuple[int, int]]:
    subjects, objects = unpack(pairs)
    return list(zip(subjects.tolist(), objects.tolist(), strict=True))
