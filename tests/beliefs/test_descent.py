import numpy as np
import pytest

from relwhy.beliefs.descent import Grounded, Objective
from relwhy.beliefs.factorisation import factorise
from relwhy.logic import Cells, Column, parse_rule
from relwhy.logic.pairs import locate
from relwhy.records import Triple


@pytest.mark.parametrize(
    "rule",
    [
        "0.7: r(X, Y) & r(Y, Z) => r(X, Z)",
        "r(X, Y) & Y != Z => !r(X, Z)",
        "r(X, Y) & (r(Y, X) | !r(X, Y)) => s(X, Y)",
    ],
)
def test_the_gradient_of_a_formula_matches_finite_differences(rule):
    model = Cells.of((Column("r"), x, y, 0.5) for x in "abc" for y in "abc" if x != y)
    grounded = Grounded.of(parse_rule(rule), model, lambda column, pairs: locate(model.pairs(column), pairs), 99)
    random = np.random.default_rng(0)
    objective, logits = Objective(random.random(6), random.random(6), [grounded]), random.normal(size=6)
    loss, gradient = objective.loss(logits)
    assert loss != Objective(objective.targets, objective.weights).loss(logits)[0]
    assert gradient == pytest.approx(
        [(objective.loss(logits + step)[0] - loss) / 1e-6 for step in 1e-6 * np.eye(6)], abs=1e-4
    )


def test_factorisation_fills_in_a_column_that_keeps_company(world):
    a_and_b, c_only = world.pairs(60), world.pairs(60)
    known = [Triple(name, *pair) for pair in a_and_b for name in ("a", "b") if (name, pair) != ("b", a_and_b[0])]
    beliefs = world.fit([], known=known + [Triple("c", *pair) for pair in c_only], model="factorisation")
    assert beliefs.belief("b", *a_and_b[0]) > 2 * beliefs.belief("b", *c_only[0])


def test_factorisation_learns_a_relation_from_a_rule_alone(world):
    ruled, others = world.pairs(30), world.pairs(60)
    known = [Triple("a", *pair) for pair in ruled] + [Triple("c", *pair) for pair in others]
    shown = world.fit([], "relation b", known).reading.scores
    fitted = factorise(shown, [parse_rule("a(X, Y) => b(X, Y)")])
    yes, no = (
        fitted.holds(Column("b"), np.array([shown.entities.pair(*pair) for pair in pairs])) for pairs in (ruled, others)
    )
    assert yes.min() > 0.5 > no.max()
