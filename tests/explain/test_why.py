from math import prod

import msgspec
import pytest

from relwhy.errors import InputError
from relwhy.logic import parse_rule

PROFESSORS = [("X professor at Y", f"prof{n}", f"uni{n}") for n in range(20)]


def steps(chain):
    return [(step.premise, step.conclusion, step.source) for step in chain.steps]


def test_the_talks_chain_goes_through_a_common_paraphrase(toy):
    implies = {
        ("X professor at Y", "employee"): 0.95,
        ("X cognitive scientist at Y", "X professor at Y"): 0.95,
        ("X cognitive scientist at Y", "employee"): 0.85,
    }
    model = toy([("X cognitive scientist at Y", "Minsky", "MIT"), *PROFESSORS], implies=implies)
    explanation = model.why("employee", "Minsky", "MIT")
    (chain,) = explanation.chains
    assert steps(chain) == [
        ('"X cognitive scientist at Y"', '"X professor at Y"', "model"),
        ('"X professor at Y"', "employee(X, Y)", "model"),
    ]
    assert chain.belief == pytest.approx(prod(step.belief for step in chain.steps), abs=1e-3)
    assert chain.steps[1].support == 20
    assert [evidence.text for evidence in chain.evidence] == ["Minsky cognitive scientist at MIT"]
    assert explanation.note is None
    assert set(msgspec.to_builtins(chain)) >= {"belief", "evidence", "steps"}


def test_no_chain_goes_through_a_paraphrase_that_the_model_did_not_follow(toy):
    implies = {("X professor at Y", "employee"): 0.95, ("X protester at Y", "X professor at Y"): 0.9}
    assert (
        toy([("X protester at Y", "Bo", "MIT"), *PROFESSORS], implies=implies).why("employee", "Bo", "MIT").chains == ()
    )


def test_an_idle_pattern_gets_no_credit_for_the_pairs_other_evidence(toy):
    model = toy([*PROFESSORS, ("X lunched near Y", "prof0", "uni0")], implies={("X professor at Y", "employee"): 0.9})
    assert [chain.steps[0].premise for chain in model.why("employee", "prof0", "uni0").chains] == ['"X professor at Y"']


def test_a_premise_with_more_groundings_ranks_first(toy):
    implies = {("X professor at Y", "employee"): 0.9, ("X toils at Y", "employee"): 0.9}
    first, second = (
        toy([*PROFESSORS, ("X toils at Y", "prof0", "uni0")], implies=implies).why("employee", "prof0", "uni0").chains
    )
    assert (first.steps[0].premise, second.steps[0].premise) == ('"X professor at Y"', '"X toils at Y"')
    assert first.belief > second.belief


def test_the_sentence_that_the_belief_rests_on_comes_first(toy):
    implies = {("X professor at Y", "employee"): 0.9, ("X toils at Y", "employee"): 0.97}
    model = toy([*PROFESSORS, ("X toils at Y", "prof0", "uni0")], implies=implies)
    first, second = model.why("employee", "prof0", "uni0").chains
    assert (first.steps[0].premise, first.reliance) == ('"X toils at Y"', 1)
    assert second.steps[0].belief > first.belief > second.belief


def test_rules_are_followed_through_other_pairs(toy):
    rules = '"X lies in Y" | "Y contains X" => within(X, Y)\n0.8: within(X, Y) & within(Y, Z) => within(X, Z)'
    model = toy([("X lies in Y", "Lyon", "France"), ("X contains Y", "Europe", "France")], rules)
    (chain,) = model.why("within", "Lyon", "Europe").chains
    assert steps(chain) == [
        ('"X lies in Z"', "within(X, Z)", "rule"),
        ('"Y contains Z"', "within(Z, Y)", "rule"),
        ("within(X, Z) & within(Z, Y)", "within(X, Y)", "rule"),
    ]
    assert [(step.line, step.belief) for step in chain.steps] == [(1, 1), (1, 1), (2, 0.8)]
    assert chain.steps[2].entities == {"X": "Lyon", "Y": "Europe", "Z": "France"}
    assert chain.steps[0].rule == parse_rule('"X lies in Z" => within(X, Z)')
    assert [evidence.text for evidence in chain.evidence] == ["Lyon lies in France", "Europe contains France"]


def test_a_long_recursion_ends_at_given_facts(toy):
    model = toy([("within", f"e{n}", f"e{n + 1}") for n in range(8)], "within(X, Y) & within(Y, Z) => within(X, Z)")
    assert len(model.why("within", "e0", "e8").chains[0].steps) == 7


def test_a_cycle_of_rules_is_no_reason(toy):
    model = toy([], "a(X, Y) => b(X, Y)\nb(X, Y) => a(X, Y)", believed=[("a", "p", "q", 0.9)])
    explanation = model.why("a", "p", "q")
    assert explanation.chains == ()
    assert "No chain shows" in explanation.note


def test_given_facts_statements_and_symmetry(toy):
    model = toy([("spouse", "Ada", "Bo")], 'relation spouse symmetric\nspouse("Cy", "Di")')
    assert steps(model.why("spouse", "Ada", "Bo").chains[0]) == [("given", "spouse(X, Y)", "given")]
    assert steps(model.why("spouse", "Bo", "Ada").chains[0]) == [("spouse(Y, X)", "spouse(X, Y)", "symmetry")]
    (step,) = model.why("spouse", "Cy", "Di").chains[0].steps
    assert (step.premise, step.conclusion, step.line, step.rule) == ("given", 'spouse("Cy", "Di")', 2, None)


def test_a_description_is_named_as_the_users_own(toy):
    model = toy(PROFESSORS, 'relation employee "X professor at Y"', implies={("X professor at Y", "employee"): 0.9})
    assert model.why("employee", "prof0", "uni0").chains[0].steps[0].source == "description"


def test_the_readers_label_is_the_chain_of_last_resort(toy):
    shown, here = [("employee", "prof0", "uni0"), *PROFESSORS], {("employee", "employee"): 0.9}
    assert steps(toy(shown, here=here).why("employee", "prof0", "uni0").chains[0]) == [
        ("reader", "employee(X, Y)", "reader")
    ]
    model = toy(shown, here=here, implies={("X professor at Y", "employee"): 0.9})
    assert [chain.steps[0].source for chain in model.why("employee", "prof0", "uni0").chains] == ["model"]


def test_no_chain_is_invented_when_the_pattern_is_not_the_reason(toy):
    shown = [("X and Y", f"a{n}", f"b{n}") for n in range(10)]
    model = toy(shown, believed=[("spouse", "a0", "b0", 0.9)], here={("X and Y", "spouse"): 0.9})
    explanation = model.why("spouse", "a0", "b0")
    assert explanation.chains == ()
    assert "other words" in explanation.note


def test_the_rule_that_forbids_is_named_with_its_sentence(toy):
    rules = '"X loves Y" => spouse(X, Y)\n"X was at a wedding with Y" => !spouse(X, Y)'
    explanation = toy([("X loves Y", "Ada", "Bo"), ("X was at a wedding with Y", "Ada", "Bo")], rules).why(
        "spouse", "Ada", "Bo"
    )
    ban = explanation.obstacles[0]
    assert (explanation.belief, ban.kind, ban.line) == (0, "forbidden", 2)
    assert ban.text == 'The rule on line 2 forbids it, because of "Ada was at a wedding with Bo".'
    assert [evidence.text for evidence in ban.evidence] == ["Ada was at a wedding with Bo"]


def test_at_most_one_names_the_rival(toy):
    rules = "relation spouse symmetric\nspouse(X, Y) & Y != Z => !spouse(X, Z)"
    model = toy([("spouse", "Ada", "Bo")], rules, believed=[("spouse", "Ada", "Cy", 0.7)])
    assert "spouse(Ada, Bo)" in model.why("spouse", "Cy", "Ada").obstacles[0].text
    assert model.why("spouse", "Ada", "Bo").obstacles == ()


def test_what_is_missing(toy):
    rules = '"X founded Y" & employee(X, Y) => ceoOf(X, Y)\n"X runs Y" => ceoOf(X, Y)'
    model = toy([("X founded Y", "Ada", "Acme"), ("employee", "Bo", "Ink")], rules)
    assert [obstacle.text for obstacle in model.why("ceoOf", "Ada", "Acme").obstacles] == [
        'The sentences say "X founded Y", which gives it a belief of only 0.00.',
        'The rule on line 1 has "Ada founded Acme", but also needs employee(Ada, Acme).',
        'The rules would need "Ada runs Acme".',
    ]
    assert model.why("ceoOf", "Ada", "Ink").obstacles[0].text == "No sentence asserts a link between Ada and Ink."


def test_a_missing_link_is_named_only_if_its_pair_occurs(toy):
    shown = [("in", "Kern", "Valley"), ("in", "Malibu", "California"), ("X near Y", "Valley", "California")]
    for cells, hint in [(shown, "has in(Kern, Valley), but also needs in(Valley, California)"), (shown[:2], "would")]:
        assert hint in toy(cells, "in(X, Y) & in(Y, Z) => in(X, Z)").why("in", "Kern", "California").obstacles[1].text


@pytest.mark.parametrize(("fact", "meant"), [(("spose", "Ada", "Bo"), "spouse"), (("spouse", "ada", "Bo"), "Ada")])
def test_an_unknown_name_gets_the_nearest(toy, fact, meant):
    with pytest.raises(InputError, match=f"Did you mean '{meant}'"):
        toy([("spouse", "Ada", "Bo")]).why(*fact)
