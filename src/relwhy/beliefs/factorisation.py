"""The baseline: logistic matrix factorisation, trained jointly with formulae.

It follows Riedel et al. 2013 and Rocktäschel et al. 2015. It has a vector for each pair and each column,
and reads no words.
"""

from collections.abc import Callable, Sequence

import numpy as np

from relwhy.beliefs.descent import Grounded, Objective, descend, sigmoid
from relwhy.beliefs.scores import Scores
from relwhy.logic import BELIEVED, Column, Floats, Pairs, Rule
from relwhy.logic.pairs import NO_PAIRS, Ints, locate

RANK = 32
NEGATIVES = 5  # Random cells taken as false for each true one.
STEPS = 80
DECAY = 0.3
_PRIOR = -float(np.log(NEGATIVES))


def factorise(shown: Scores, rules: Sequence[Rule] = (), reach: Scores | None = None) -> Scores:
    """Fit the believed cells of `shown` and the rules, which are grounded where `reach` believes their premises."""
    reach = reach or shown
    rows, random = reach.rows, np.random.default_rng(0)
    numbers = dict(reach.numbers)
    true = _patterns(shown, rows, numbers) + [
        (numbers[column] * len(rows) + locate(rows, shown.rows[values >= BELIEVED]))
        for column, values in zip(shown.numbers, shown.values, strict=True)
    ]
    cells = [np.unique(np.concatenate([NO_PAIRS, *true]))]

    def place(column: Column, pairs: Pairs) -> Ints:
        found = locate(rows, pairs) if column in reach.numbers else np.full(len(pairs), -1)
        start = sum(map(len, cells))
        cells.append(numbers.get(column, 0) * len(rows) + found[found >= 0])
        return np.where(found >= 0, start + np.cumsum(found >= 0) - 1, -1)

    formulae = [Grounded.of(rule, reach, place, most=100_000) for rule in rules]
    spoken = np.concatenate(cells)
    false = np.repeat(spoken - spoken % len(rows), NEGATIVES) + random.integers(len(rows), size=NEGATIVES * len(spoken))
    false = false[~np.isin(false, spoken)]
    targets = np.arange(len(spoken) + len(false)) < len(cells[0])
    weights = targets | (np.arange(len(targets)) >= len(spoken))
    objective = Objective(targets.astype(np.float32), weights.astype(np.float32), formulae)

    columns, pairs = np.divmod(np.concatenate([spoken, false]), len(rows))
    shape = (len(rows) + max(len(reach.numbers), columns.max(initial=0) + 1), RANK)
    start = 0.1 * random.standard_normal(shape).ravel()
    vectors = descend(_forward(pairs, len(rows) + columns, shape), start, objective, STEPS, DECAY).reshape(shape)
    values = sigmoid(vectors[len(rows) :][: len(reach.numbers)] @ vectors[: len(rows)].T + _PRIOR)
    return Scores(reach.guidance, reach.entities, reach.relations, rows, values.astype(np.float32))


def _patterns(shown: Scores, rows: Pairs, numbers: dict[Column, int]) -> list[Ints]:
    """The cells of each pattern, and of its mirror image for the opposite pair. Their columns follow the relations."""
    table = shown.guidance.table
    sightings, bounds = table.patterns.index.sightings, table.patterns.index.bounds
    columns = len(numbers) + 2 * np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
    return [
        (columns + turned) * len(rows) + locate(rows, table.pair_of[table.mirror(sightings) if turned else sightings])
        for turned in (0, 1)
    ]


def _forward(
    left: Ints, right: Ints, shape: tuple[int, int]
) -> Callable[[Floats], tuple[Floats, Callable[[Floats], Floats]]]:
    from scipy.sparse import coo_array

    def forward(parameters: Floats) -> tuple[Floats, Callable[[Floats], Floats]]:
        vectors = parameters.reshape(shape)

        def backward(gradient: Floats) -> Floats:
            matrix = coo_array((gradient, (left, right)), shape=(shape[0], shape[0]))
            return np.ravel(matrix @ vectors + matrix.T @ vectors)

        return np.einsum("ij,ij->i", vectors[left], vectors[right]) + _PRIOR, backward

    return forward
