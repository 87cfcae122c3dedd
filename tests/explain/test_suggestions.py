from relwhy.explain import suggest
from relwhy.logic import parse_rules


def families():
    for n in range(12):
        son, mother, grandmother = f"son{n}", f"mother{n}", f"grandmother{n}"
        yield from [("mother", son, mother), ("mother", mother, grandmother), ("grandmother", son, grandmother)]
        yield from [("child", mother, son), ("child", grandmother, mother)]
        yield "X, son of Y", son, mother if n < 9 else f"father{n}"
        yield "X met Y", son, mother if n < 3 else f"mother{n - 1}"


def test_each_kind_with_its_support_and_confidence(toy):
    model = toy(list(families()))
    found = {each.rule: (each.kind, each.support, each.confidence) for each in suggest(model, model.rules, 50)}
    assert found['0.75: "X, son of Y" => mother(X, Y)'] == ("phrase", 9, 0.75)
    assert found["mother(X, Y) => child(Y, X)"] == ("inverse", 24, 1)
    assert found["mother(X, Y) & mother(Y, Z) => grandmother(X, Z)"] == ("composition", 12, 1)
    assert found["mother(X, Y) & Y != Z => !mother(X, Z)"][0] == "at most one"
    assert not any("met" in rule for rule in found)


def test_once_a_relation_is_declared_only_it_is_concluded(toy):
    model = toy(list(families()), "relation grandmother")
    rules = parse_rules("\n".join(each.rule for each in suggest(model, model.rules, 50))).rules
    assert {atom.column.name for rule in rules for atom in rule.concluded + rule.forbidden} == {"grandmother"}


def test_accepted_suggestions_parse_and_are_not_made_again(toy):
    model = toy(list(families()))
    accepted = parse_rules("\n".join(each.rule for each in suggest(model, model.rules, 50)))
    assert len(accepted.rules) > 4
    assert suggest(model, accepted) == []


def test_entities_that_occur_once_suggest_no_limit(toy):
    model = toy([("owns", f"a{n}", f"b{n}") for n in range(50)])
    assert suggest(model, model.rules) == []


def test_an_empty_model(toy):
    model = toy([], "relation spouse")
    assert suggest(model, model.rules) == []


def test_a_symmetric_relation_is_suggested_one_way_round(toy):
    shown = [(name, f"a{n}", f"b{n}") for n in range(5) for name in ("X wed Y", "spouse")]
    model = toy(shown, "relation spouse symmetric")
    assert [each.rule for each in suggest(model, model.rules)] == ['"X wed Y" => spouse(X, Y)']
