from relwhy.explain import report_rules


def test_coverage_conflicts_and_examples(toy):
    shown = [("X loves Y", name, "Bo") for name in ("Ada", "Cy", "Di", "Ed")] + [("X, sister of Y", "Di", "Bo")]
    model = toy(shown, '"X loves Y" => spouse(X, Y)\n"X, sister of Y" => !spouse(X, Y)')
    loves, sister = report_rules(model, model.rules)
    assert (loves.line, loves.coverage, loves.conflicts, loves.belief) == (1, 4, 1, 0.75)
    assert (sister.coverage, sister.conflicts, sister.belief) == (1, 1, 1.0)
    assert loves.conflict_examples == sister.examples == ({"X": "Di", "Y": "Bo"},)
    assert len(loves.examples) == 3


def test_at_most_one_covers_every_fact(toy):
    shown = [("spouse", "Ada", "Bo"), ("spouse", "Ada", "Cy"), ("spouse", "Di", "Ed"), ("spouse", "Fay", "Gus")]
    model = toy(shown, "spouse(X, Y) & Y != Z => !spouse(X, Z)")
    (report,) = report_rules(model, model.rules)
    assert (report.coverage, report.conflicts, report.belief) == (4, 2, 0.5)


def test_rules_without_a_positive_premise(toy):
    model = toy([("a", "p", "q"), ("b", "q", "r")], '!a(X, Y) => c(X, Y)\na("p", "q")')
    denying, bare = report_rules(model, model.rules)
    assert (denying.coverage, denying.examples) == (1, ({"X": "q", "Y": "r"},))
    assert (bare.coverage, bare.belief, bare.examples) == (1, 1, ())


def test_a_rule_that_matches_nothing_gets_the_nearest_patterns(toy):
    shown = [("X sold Y", "a", "b"), ("X, a native of Y", "c", "d")]
    model = toy(shown, '"X is a nativ of Y" => birthplace(X, Y)', believed=[("X is a nativ of Y", "c", "d", 0.9)])
    (report,) = report_rules(model, model.rules)
    assert (report.coverage, report.belief) == (0, None)
    assert report.unmatched[0].name == '"X is a nativ of Y"'
    assert report.unmatched[0].nearest[0] == '"X, a native of Y"'


def test_a_rare_word_counts_for_more_than_spelling(toy):
    phrases = ["X grew up in Y", "X born in Y", "X living in Y in comfort", "X prosecuted Y"]
    model = toy([(phrase, "a", "b") for phrase in phrases], '"X prosecutes Y in a court of law" => foe(X, Y)')
    assert report_rules(model, model.rules)[0].unmatched[0].nearest[0] == '"X prosecuted Y"'
