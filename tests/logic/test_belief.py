from itertools import product
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relwhy.logic import And, Atom, Cells, Column, Implies, Not, Or, belief, ground, parse_rule
from relwhy.logic.clauses import cases

ATOMS = a, b, c = [Atom(Column(name)) for name in "abc"]
formulae = st.recursive(
    st.sampled_from(ATOMS),
    lambda part: (
        st.builds(Not, part)
        | st.builds(Implies, part, part)
        | st.builds(And, st.tuples(part, part))
        | st.builds(Or, st.tuples(part, part))
    ),
    max_leaves=5,
)
worlds = st.fixed_dictionaries({atom: st.floats(0, 1) for atom in ATOMS})
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def test_the_talks_formula():
    assert belief(Implies(a, b), {a: 0.9, b: 0.2}.get) == pytest.approx(1 - 0.9 * (1 - 0.2))


@seeded
@given(formulae, formulae, formulae, worlds)
def test_laws(f, g, h, world):
    assert 0 <= belief(f, world.get) <= 1
    assert belief(And((f, g)), world.get) <= belief(f, world.get) <= belief(Or((f, g)), world.get) + 1e-12
    for left, right in [
        (Not(Not(f)), f),
        (Not(And((f, g))), Or((Not(f), Not(g)))),
        (Implies(f, g), Implies(Not(g), Not(f))),
        (Implies(And((f, g)), h), Implies(f, Implies(g, h))),
        (Or((f, Or((g, h)))), Or((Or((h, f)), g))),
    ]:
        assert belief(left, world.get) == pytest.approx(belief(right, world.get), abs=1e-9)


@seeded
@given(formulae)
def test_certain_beliefs_give_classical_logic(formula):
    for values in product([0, 1], repeat=3):
        world = dict(zip(ATOMS, values, strict=True))
        assert belief(formula, world.get) == any(all(world[x] == sign for x, sign in case) for case in cases(formula))


@seeded
@given(worlds)
def test_belief_is_the_probability_when_atoms_are_independent(world):
    formula = Implies(Or((a, Not(b))), c)
    chance = sum(
        prod(world[atom] if value else 1 - world[atom] for atom, value in zip(ATOMS, values, strict=True))
        for values in product([False, True], repeat=3)
        if values[2] or not (values[0] or not values[1])
    )
    assert belief(formula, world.get) == pytest.approx(chance, abs=1e-9)


def test_tensors_give_the_same_beliefs_and_gradients():
    torch = pytest.importorskip("torch")
    model = Cells.of([(Column("spouse"), "Ada", "Bo", 0.9), (Column("spouse"), "Ada", "Cy", 0.6)])
    rule = parse_rule("spouse(X, Y) & Y != Z => !spouse(X, Z)")
    groundings = ground(rule, model)
    values = torch.tensor([0.9, 0.6], requires_grad=True)
    beliefs = groundings.belief(
        rule.formula, lambda _, pairs: values[np.searchsorted(model.rows, pairs)], torch.as_tensor
    )
    assert beliefs.tolist() == pytest.approx(groundings.belief(rule.formula, model.holds).tolist())
    beliefs.log().sum().backward()
    assert values.grad.tolist() == pytest.approx([-2 * 0.6 / 0.46, -2 * 0.9 / 0.46])
