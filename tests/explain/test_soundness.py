from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from relwhy.explain import report_rules
from relwhy.logic import parse_rule
from relwhy.logic.formulae import atoms

RULES = [
    '"X likes Y" => a(X, Y)',
    '0.9: "X likes Y" | b(Y, X) => a(X, Y) & b(X, X)',
    "a(X, Y) & a(Y, Z) => a(X, Z)",
    "a(X, Y) & b(Z, Y) & X != Z => b(X, Z)",
    'a(X, "p") => b("q", X)',
    'a("p", "q")',
    "a(X, Y) => b(Y, Z) => a(Z, X)",
    "a(X, Y) => a(Y, X) | b(Y, X)",
    "relation b symmetric",
]
BANS = ["a(X, Y) & Y != Z => !a(X, Z)", "!a(X, X)", "!(a(X, Y) & b(X, Y))", "a(X, Y) & !b(X, Y) => b(Y, X)"]
shown = st.lists(st.tuples(*map(st.sampled_from, [["a", "b", "X likes Y"], "pqr", "pqr"])), max_size=5)
seeded = settings(derandomize=True, deadline=None, max_examples=20)


def facts(model):
    return product("ab", model.entities.names, model.entities.names)


def grounded(text, step):
    found = atoms(parse_rule(f"{text} => !a(X, X)").premise)
    return {(atom.column, *(step.entities.get(t.name, t.name) for t in (atom.subject, atom.object))) for atom in found}


@seeded
@given(shown, st.lists(st.sampled_from(RULES), unique=True))
def test_all_that_rules_conclude_has_a_chain_that_rests_on_what_was_shown(toy, shown, rules):
    model = toy(shown, "\n".join(["relation a", "relation b" * ("relation b symmetric" not in rules), *rules]))
    for fact in facts(model):
        explanation = model.why(*fact)
        assert bool(explanation.chains) == (explanation.belief > 0)
        for chain in explanation.chains:
            known = set(model.shown)
            for step in chain.steps:
                assert step.premise == "given" or grounded(step.premise, step) <= known
                known |= grounded(step.conclusion, step)


@seeded
@given(shown, st.lists(st.sampled_from(RULES[:-1] + BANS), unique=True))
def test_every_disbelief_has_an_obstacle_and_every_rule_a_report(toy, shown, rules):
    model = toy(shown, "\n".join(["relation a", "relation b", *rules]))
    for fact in facts(model):
        explanation = model.why(*fact)
        assert explanation.belief >= 0.5 or explanation.obstacles
    reports = report_rules(model, model.rules)
    assert len(reports) == len(rules)
    assert all(report.conflicts <= report.coverage for report in reports)
