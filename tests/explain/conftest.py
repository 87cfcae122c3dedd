from collections import Counter

import numpy as np
import pytest

from relwhy.explain import why
from relwhy.logic import Cells, Column, infer, parse_rules
from relwhy.logic.pairs import locate
from relwhy.records import Evidence


def column_of(name):
    return Column(name, phrase=" " in name)


class Toy:
    """A model that is told everything: what was shown, what it believes besides, and what each phrase implies."""

    def __init__(self, shown, rules="", believed=(), implies=None, here=None):
        self.rules = parse_rules(rules)
        self.implies, self.here = implies or {}, here or {}
        cells = [(column_of(name), x, y, 1.0) for name, x, y in shown]
        self.shown = {(column, x, y) for column, x, y, _ in cells}
        implied = [
            (column_of(conclusion), x, y, belief)
            for name, x, y in shown
            for (premise, conclusion), belief in self.implies.items()
            if premise == name
        ]
        told = [(column_of(name), x, y, belief) for name, x, y, belief in believed]
        self.cells = Cells.of([*sorted(implied, key=lambda cell: cell[3]), *cells, *told])
        self.entities = self.cells.entities
        for name in self.rules.constants:
            self.entities.add(name)
        self.cells.cells.update(infer(self.rules, self.cells).cells)
        self.rows, self.holds, self.pairs = self.cells.rows, self.cells.holds, self.cells.pairs
        self.columns = list(dict.fromkeys([*dict(Counter(cell[0] for cell in cells).most_common()), *self.cells.cells]))
        self.seen = {}
        for column, x, y in self.shown:
            self.seen.setdefault(column, []).append(self.entities.pair(x, y))

    def observed(self, column):
        return np.sort(np.array(self.seen.get(column, []), np.int64))

    def typed(self, column, pairs):
        return pairs

    def nearby(self, pair):
        return [column for column in self.columns if locate(self.pairs(column), np.array([pair]))[0] >= 0]

    def given(self, premise, conclusion, pair=None):
        key = premise.name, conclusion.name
        if pair is not None and key in self.here:
            return self.here[key]
        return self.implies.get(key, float(premise == conclusion))

    def evidence(self, column, x, y):
        if not column.phrase or (column, x, y) not in self.shown:
            return ()
        text = column.name.replace("X", x).replace("Y", y)
        return [Evidence("a.txt", 0, len(text), text)]

    def why(self, relation, x, y, **options):
        return why(self, self.rules, relation, x, y, self.evidence, **options)


@pytest.fixture(scope="session")
def toy():
    return Toy
