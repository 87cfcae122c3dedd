from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from relwhy.logic import Atom, Cells, Column, Constant, Entities, Groundings, X, belief, ground, parse_rules
from relwhy.logic.formulae import variables
from relwhy.logic.grounding import TooManyGroundings
from relwhy.logic.pairs import pack

NAMES = "pqrs"
RULES = parse_rules("""
a(X, Y) => b(Y, X)
a(X, Y) & b(Y, Z) => a(X, Z)
a(X, Y) & a(Z, Y) & X != Z => b(X, Z)
a(X, Y) & Y != Z => !a(X, Z)
a(X, Y) | b(Y, X) => !b(X, Y)
(a(X, Y) | b(X, Y)) & !b(Y, X) => a(Y, X) & b(X, X)
a(X, X) & b(Y, Z) => a(X, Z) | b(Z, X)
a(X, "p") & b("q", Y) => a(X, Y)
a(X, Y) => b(Y, Z) => a(Z, X)
a(X, Y) => !(b(Y, Z) & a(Z, X))
!a(X, X)
!(a(X, Y) & b(X, Y))
a("p", "q")
""").rules
cells = st.dictionaries(st.tuples(*map(st.sampled_from, ["ab", NAMES, NAMES])), st.sampled_from([0.3, 0.8, 1.0]))


def model_of(beliefs):
    model = Cells.of((Column(name), x, y, value) for (name, x, y), value in beliefs.items())
    for name in NAMES:
        model.entities.add(name)
    return model


def over_all_entities(rule, beliefs):
    """The talk's definition, word for word."""
    letters = variables(rule.formula)
    for names in product(NAMES, repeat=len(letters)):
        named = dict(zip(letters, names, strict=True)) | {Constant(name): name for name in NAMES}

        def leaf(leaf, named=named):
            x, y = named[leaf.subject], named[leaf.object]
            return beliefs.get((leaf.column.name, x, y), 0) if isinstance(leaf, Atom) else x != y

        yield belief(rule.formula, leaf)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(cells)
def test_sparse_joins_leave_out_only_groundings_that_hold_for_sure(beliefs):
    model = model_of(beliefs)
    for rule in RULES:
        sparse = ground(rule, model).belief(rule.formula, model.holds)
        dense = np.array(list(over_all_entities(rule, beliefs)))
        assert np.sort(sparse[sparse < 1]) == pytest.approx(np.sort(dense[dense < 1]), abs=1e-6), rule


def test_a_premise_that_only_denies_ranges_over_known_pairs():
    model = model_of({("a", "p", "q"): 1.0, ("b", "q", "r"): 1.0})
    (rule,) = parse_rules("!a(X, Y) => c(X, Y)").rules
    assert ground(rule, model).pairs(rule.conclusion).tolist() == model.rows.tolist()


def test_a_start_fixes_variables():
    model = model_of({("a", "p", "q"): 1.0, ("a", "r", "q"): 1.0, ("b", "q", "s"): 1.0})
    found = ground(RULES[1], model, Groundings({X: np.array([model.entities.numbers["r"]])}))
    assert [model.entities.named(pair) for pair in found.pairs(RULES[1].conclusion)] == [("r", "s")]


def test_an_unknown_constant_grounds_nothing():
    assert len(ground(parse_rules('a(X, "nobody") => b(X, X)').rules[0], model_of({("a", "p", "q"): 1.0}))) == 0


def test_a_join_over_the_limit_is_refused_before_it_is_made():
    model = Cells(Entities())
    model.put(Column("a"), pack(np.arange(1, 100_001), 0), np.ones(100_000))
    with pytest.raises(TooManyGroundings, match=r"line 1.*10,000,000,000 groundings"):
        ground(parse_rules("a(X, Y) & a(Z, Y) => b(X, Z)").rules[0], model)
