from dataclasses import replace

import numpy as np
import pytest

from relwhy.beliefs import Verdict
from relwhy.extraction.observations import Claim
from relwhy.feedback.choosing import STRATEGIES, ask
from relwhy.feedback.kinship import akin, is_askable
from relwhy.feedback.questions import fact_question, implication_question
from relwhy.records import Triple

DECLARED = 'relation birthplace(PER, LOC) "X was born in Y"\nrelation home(PER, LOC) "where a person resides"\n'
PHRASES = ["X was born in Y", "X hails from Y", "X lives in Y", "X resides in Y", "X visited Y", "X died in Y"]


@pytest.fixture
def town(world):
    """Four pairs for each phrase, and beliefs from the declarations alone."""
    pairs = {phrase: world.pairs(4) for phrase in PHRASES}
    return pairs, world.fit([seen for item in pairs.items() for seen in world.about(*item)], DECLARED)


def test_the_grades_order_the_belief_and_yes_is_a_rule(world, town):
    pairs, start = town
    fits = [
        start.updated([world.judge(start, '"X hails from Y" => birthplace(X, Y)', grade / 4)]) for grade in range(5)
    ]
    beliefs = [fit.belief("birthplace", *pairs["X hails from Y"][0]) for fit in fits]
    assert np.array_equal(fits[2].scores, start.scores)
    assert beliefs[0] < 0.05 < beliefs[1] < 0.5 < beliefs[3] < 0.9 < beliefs[4]
    assert [str(rule) for rule in fits[3].rules.rules] == ['0.75: "X hails from Y" => birthplace(X, Y)']
    assert fits[0].rules.rules == ()


def test_a_yes_keeps_the_facts_of_its_relation_and_leaves_other_relations_alone(world, town):
    start = town[1]
    after = start.updated([world.judge(start, '"X hails from Y" => birthplace(X, Y)', 1)])
    own, other = (start.relations.index(name) for name in ("birthplace", "home"))
    assert (after.scores[start.scores[:, own] > 0.5, own] > 0.5).all()
    assert after.scores[:, other] == pytest.approx(start.scores[:, other], abs=0.01)


def test_unsure_about_a_fact_changes_nothing(town):
    pairs, start = town
    after = start.updated([Verdict(fact_question(start, "birthplace", *pairs["X died in Y"][0]), 0.5)])
    assert np.array_equal(after.scores, start.scores)


def test_the_first_question_is_on_a_label_of_the_reader_that_means_a_declared_relation(world):
    born, died = world.pairs(4), world.pairs(4)
    labelled = [("X was born in Y", born[:3], "place of birth"), ("X ( Y , 1815 ) sang", born[3:], "place of birth")]
    seen = [
        replace(one, claims=(Claim(label, confidence=0.9),))
        for phrase, pairs, label in [*labelled, ("X died in Y", died, "place of death")]
        for one in world.about(phrase, pairs)
    ]
    start = world.fit(seen, 'relation bornIn(PER, LOC) "X was born in Y"')
    first, second = ask(start, 2)
    assert first.text == """Does the reader's label "place of birth" mean that X was born in Y?"""
    assert (set(first.pairs), len(first.examples)) == (set(born), 3)
    assert "label" not in second.text
    after = start.updated([Verdict(first, 1)])
    assert start.belief("bornIn", *born[3]) < 0.5 < after.belief("bornIn", *born[3])
    assert {question.relation for question in ask(after, 5, answered={first.id})} == {"bornIn"}


def test_one_question_groups_only_what_one_answer_can_cover(town):
    phrases = ["X, town in Y", "X, small village in ... Y", "X, town near Y", "X's town Y", "X, lawyer in Y"]
    assert akin(phrases, town[1].reading.corpus)[0].tolist() == [True, True, False, False, False]
    assert not akin(["X, son of Y", "X, father of Y"], town[1].reading.corpus)[0, 1]
    assert all(map(is_askable, ["X in Y", "X, Y", "X's Y", "X (... - Y)", "X born ... in Y"]))
    assert not any(map(is_askable, ["X ... Y of", "X in and Y", "X ... born ... born Y"]))


def test_taking_an_answer_back_restores_the_beliefs(world, town):
    start = town[1]
    answered = start.updated([world.judge(start, '"X lives in Y" => home(X, Y)', 1)])
    assert not np.array_equal(answered.scores, start.scores)
    assert np.array_equal(answered.updated([]).scores, start.scores)


def test_no_removes_the_reason_and_its_paraphrases_but_not_other_evidence(world):
    lives, resides, [both] = world.pairs(4), world.pairs(4), world.pairs(1)
    seen = world.about("X lives in Y", [*lives, both]) + world.about("X resides in Y", resides)
    seen = [replace(one, claims=(Claim("birthplace", confidence=0.9),)) for one in seen]
    start = world.fit([*seen, world.say("X was born in Y", *both)], DECLARED)
    assert min(start.belief("birthplace", *pair) for pair in lives + resides) > 0.5
    after = start.updated([world.judge(start, '"X lives in Y" => birthplace(X, Y)', 0)])
    assert max(after.belief("birthplace", *pair) for pair in lives + resides) < 0.5
    assert after.belief("birthplace", *both) > 0.8


def test_no_overrules_one_case_of_the_users_rule(world):
    lives, hails = world.pairs(2), world.pairs(2)
    seen = world.about("X lives in Y", lives) + world.about("X hails from Y", hails)
    start = world.fit(seen, '"A lived in B" | "A hails from B" => birthplace(A, B)')
    after = start.updated([world.judge(start, '"X lives in Y" => birthplace(X, Y)', 0)])
    assert after.belief("birthplace", *lives[0]) < 0.1 < 0.9 < after.belief("birthplace", *hails[0])


def test_one_phrase_implying_another_changes_facts(world, town):
    pairs, start = town
    pair = pairs["X hails from Y"][0]
    yes, no = (start.updated([world.judge(start, '"X hails from Y" => "X born in Y"', grade)]) for grade in (1, 0))
    assert no.belief("birthplace", *pair) < start.belief("birthplace", *pair) < 0.5 < yes.belief("birthplace", *pair)


def test_an_answer_on_a_fact_has_the_last_word(town):
    pairs, start = town
    born, visited = pairs["X was born in Y"][0], pairs["X visited Y"][0]
    after = start.updated(
        Verdict(fact_question(start, "birthplace", *pair), grade) for pair, grade in [(born, 0), (visited, 1)]
    )
    assert (after.belief("birthplace", *born), after.belief("birthplace", *visited)) == (0, 1)
    assert after.status("birthplace", *visited) == "confirmed"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_asks_from_declarations_alone_and_never_twice(town, strategy):
    start = town[1]
    first = ask(start, 4, strategy)
    assert first == ask(start, 4, strategy)
    second = ask(start.updated(Verdict(question, 0.5) for question in first), 4, strategy, {q.id for q in first})
    assert len({question.id for question in first + second}) == 8
    asked = [(phrase, q.conclusion) for q in first + second for phrase in q.patterns]
    assert len(asked) == len(set(asked))
    assert {question.kind for question in first} == {"fact" if strategy == "facts" else "implication"}


def test_the_default_asks_about_each_relation_and_what_is_open(town):
    questions = ask(town[1], 2)
    assert {question.relation for question in questions} == {"birthplace", "home"}
    assert all("X born in Y" not in question.patterns for question in questions)


def test_a_question_shows_its_pairs_and_examples(town):
    pairs, start = town
    question = implication_question(start, ["X lives in Y", "X resides in Y"], "home")
    assert set(question.pairs) == set(pairs["X lives in Y"] + pairs["X resides in Y"])
    assert question.id == implication_question(start, ["X resides in Y", "X lives in Y"], "home").id
    assert question.text.startswith('Do "X lives in Y" and "X resides in Y", where X is a person and Y a place, mean')
    assert all(example.rationale[0].text in ("lives", "resides") for example in question.examples)
    assert len(question.examples) == 3


def test_a_reversed_question_keeps_the_premises_order(world):
    beliefs = world.fit([world.say("X , son of Y", "Ben", "Ada", ("PER", "PER"))], "relation parent")
    question = implication_question(beliefs, ["X, son of Y"], "parent", reversed=True)
    assert (question.conclusion, question.reversed, question.pairs) == ("parent(Y, X)", True, (("Ben", "Ada"),))
    assert beliefs.updated([Verdict(question, 1)]).belief("parent", "Ada", "Ben") > 0.9


def test_without_text_the_questions_are_on_uncertain_facts(world):
    beliefs = world.fit([], "0.6: near(X, Y) => likes(X, Y)", [Triple("near", "a", "b")])
    assert [question.conclusion for question in ask(beliefs)] == ['likes("a", "b")']
