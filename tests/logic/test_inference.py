import pytest

from relwhy.logic import Cells, Column, infer, parse_rules


def inferred(rules, *cells):
    """Cells are written "relation subject object [belief]"."""
    rows = [[*cell.split(), 1][:4] for cell in cells]
    model = Cells.of((Column(name), x, y, float(belief)) for name, x, y, belief in rows)
    rules = parse_rules(rules)
    for name in rules.constants:
        model.entities.add(name)
    return {
        " ".join([column.name, *model.entities.named(pair)]): pytest.approx(belief)
        for column, (pairs, beliefs) in infer(rules, model).cells.items()
        for pair, belief in zip(pairs, beliefs, strict=True)
        if belief > 0
    }


def test_chains_reach_new_pairs():
    found = inferred("in(X, Y) & in(Y, Z) => in(X, Z)", *(f"in e{n} e{n + 1}" for n in range(9)))
    assert len(found) == 45
    assert found["in e0 e9"] == 1


def test_weights_multiply_along_a_chain():
    assert inferred("0.8: a(X, Y) => b(X, Y)\n0.5: b(X, Y) => c(Y, X)", "a p q 0.5") == {"b p q": 0.4, "c q p": 0.2}


def test_independent_reasons_add_up():
    found = inferred("0.5: near(X, Y) & in(Y, Z) => in(X, Z)", "near p q", "near p r", "in q s", "in r s")
    assert found["in p s"] == 0.75


def test_witnesses_that_disagree_weaken_each_other():
    cells = [*(f"near p {other}" for other in "qrst"), "in q a", "in r b", "in s b", "in t b", "near u q", "near u v"]
    found = inferred("0.8: near(X, Y) & in(Y, Z) => in(X, Z)", *cells)
    assert found["in p a"] == 0.8 * 0.25**0.5
    assert found["in p b"] == (1 - 0.2**3) * 0.75**0.5
    assert found["in u a"] == 0.8  # v has no facts, and so no vote.


def test_one_source_is_not_counted_twice():
    found = inferred("0.5: near(X, Y) & in(Y, Z) => in(X, Z)", "in p s", "near q p", "near r p", "near t q", "near t r")
    assert found["in t s"] == 0.5 * 0.75


def test_a_cycle_does_not_talk_itself_up():
    rules = "relation near symmetric\n0.8: near(X, Y) & in(Y, Z) => in(X, Z)"
    found = inferred(rules, "near p q", "near q r", "near r t", "near q t", "in p s")
    assert (found["in q s"], found["in r s"]) == (0.8, 0.64)


def test_nothing_rests_on_a_forbidden_fact():
    rules = "a(X, Y) => b(X, Y)\nb(X, Y) => c(X, Y)\nno(X, Y) => !b(X, Y)"
    assert inferred(rules, "a p q", "a p r", "no p r") == {"b p q": 1, "c p q": 1}


def test_at_most_one_keeps_the_stronger_in_either_direction():
    rules = "relation spouse symmetric\nspouse(X, Y) & Y != Z => !spouse(X, Z)"
    found = inferred(rules, "spouse p q 0.9", "spouse r p 0.7")
    assert found["spouse p q"] == found["spouse q p"] == 0.9
    assert found["spouse p r"] == 0.07
    assert found["spouse r p"] == 0.07


def test_equal_rivals_both_fall_short_unless_they_are_given():
    rules = "wed(X, Y) => spouse(X, Y)\nspouse(X, Y) & Y != Z => !spouse(X, Z)"
    assert inferred(rules, "wed p q", "wed p r") == {"spouse p q": 0.45, "spouse p r": 0.45}
    assert inferred(rules, "spouse p q", "wed p r") == {"spouse p q": 1, "spouse p r": 0.45}


def test_an_absence_is_judged_after_all_else_is_concluded():
    rules = "a(X, Y) & !b(X, Y) => c(X, Y)\n0.9: d(X, Y) => b(X, Y)"
    assert inferred(rules, "a p q", "a p r", "d p r") == {"c p q": 1, "c p r": 0.1, "b p r": 0.9}


def test_bare_statements_and_several_conclusions():
    found = inferred('a("p", "q")\na(X, Y) => b(X, Y) & !c(X, Y)\na(X, Y) => d(X, Y) | e(X, Y)', "c p q 0.9")
    assert found == {"a p q": 1, "b p q": 1}
