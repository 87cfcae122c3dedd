from dataclasses import replace

import numpy as np
import pytest

from relwhy.beliefs import texts
from relwhy.explain import report_rules
from relwhy.extraction.observations import Claim
from relwhy.records import Triple

BORN = 'relation birthplace(PER, LOC)\n"X was born in Y" => birthplace(X, Y)\n'


def mean(beliefs, relation, pairs):
    return np.mean([beliefs.belief(relation, *pair) for pair in pairs])


@pytest.mark.parametrize("size", [2, 20])
def test_a_rule_reaches_its_paraphrase_but_not_its_opposite(world, size):
    phrases = ["X was born in Y", "X was born and raised in Y", "X died in Y", "X visited Y"]
    born, raised, died, visited = groups = [world.pairs(size) for _ in phrases]
    beliefs = world.fit([seen for both in zip(phrases, groups, strict=True) for seen in world.about(*both)], BORN)
    assert mean(beliefs, "birthplace", born) > 0.9
    assert mean(beliefs, "birthplace", raised) > 0.5
    assert max(beliefs.belief("birthplace", *pair) for pair in died + visited) < 0.4
    assert beliefs.belief("birthplace", *born[0][::-1]) < 0.05


def test_a_description_is_enough_and_knows_the_passive(world):
    seen = [
        world.say(phrase, *pair, ("ORG", "ORG"))
        for phrase, pair in [("X acquired Y", ("Acme", "Bolt")), ("X was acquired by Y", ("Cog", "Dyno"))]
    ]
    beliefs = world.fit(seen, 'relation owns "X acquired Y"')
    assert beliefs.belief("owns", "Acme", "Bolt") > 0.8
    assert beliefs.belief("owns", "Dyno", "Cog") > 0.5 > beliefs.belief("owns", "Cog", "Dyno")


def test_wrong_types_are_not_believed_but_another_scheme_rules_nothing_out(world):
    seen = [
        world.say("X was born in Y", "Ada", "1815", ("PERSON", "DATE")),
        world.say("X was born in Y", "Ben", "Oslo", ("PERSON", "GPE")),
    ]
    beliefs = world.fit(seen, BORN)
    assert beliefs.belief("birthplace", "Ada", "1815") < 0.2 < 0.9 < beliefs.belief("birthplace", "Ben", "Oslo")
    (report,) = report_rules(beliefs.view, beliefs.rules)
    assert (report.coverage, report.conflicts) == (1, 0)
    assert world.fit(seen, BORN.replace("LOC", "TOWN")).belief("birthplace", "Ben", "Oslo") > 0.9


def test_only_asserted_sentences_support_and_the_others_are_doubts(world):
    seen = [world.say("X was not born in Y", "Ada", "Oslo"), *world.about("X was born in Y", world.pairs(3))]
    beliefs = world.fit(seen, BORN + "relation employer(PER, ORG)")
    assert beliefs.belief("birthplace", "Ada", "Oslo") == 0
    assert (beliefs.support("birthplace", "Ada", "Oslo"), beliefs.doubts("birthplace", "Ada", "Oslo")) == ({}, [0])
    assert beliefs.doubts("employer", "Ada", "Oslo") == []


def test_a_copied_sentence_changes_nothing(world):
    seen = [*world.about("X was born in Y", world.pairs(2)), *world.about("X grew up in Y", world.pairs(2))]
    assert np.array_equal(world.fit(seen, BORN).scores, world.fit(seen + seen[-1:] * 5, BORN).scores)


def test_a_weight_is_how_often_the_rule_holds(world):
    pairs = world.pairs(4)
    seen = world.about("X lives in Y", pairs)
    for weight in (0.3, 0.8):
        assert mean(world.fit(seen, f'{weight}: "X lives in Y" => r(X, Y)'), "r", pairs) == pytest.approx(
            weight, abs=0.1
        )


def test_known_facts_teach_their_sentences(world):
    hails, visits = world.pairs(12), world.pairs(12)
    seen = world.about("X hails from Y", hails) + world.about("X visited Y", visits)
    beliefs = world.fit(seen, known=[Triple("P19", *pair) for pair in hails[:8]])
    assert mean(beliefs, "P19", hails[8:]) > 0.5 > 0.3 > mean(beliefs, "P19", visits)
    assert [beliefs.status("P19", *pair) for pair in (hails[0], hails[-1])] == ["given", "stated"]


def test_a_phrase_that_keeps_company_with_a_rule_is_learned(world):
    both, alone, visits = world.pairs(12), world.pairs(4), world.pairs(12)
    seen = (
        world.about("X was born in Y", both)
        + world.about("X hails from Y", both + alone)
        + world.about("X visited Y", visits)
    )
    beliefs = world.fit(seen, BORN)
    assert mean(beliefs, "birthplace", alone) > 0.5 > 0.3 > mean(beliefs, "birthplace", visits)


def test_formulae_train_the_model_and_so_reach_other_pairs(world):
    """No rule names "X settled in Y", and the last pair is in no grounding."""
    pairs = world.pairs(12)
    seen = world.about("X settled in Y", pairs) + world.about("X visited Y", world.pairs(12))
    known = [Triple(name, *pair) for pair in pairs[:-1] for name in ("votesIn", "paysTaxIn")]
    without = world.fit(seen, "relation r", known).belief("r", *pairs[-1])
    assert world.fit(seen, "votesIn(X, Y) & paysTaxIn(X, Y) => r(X, Y)", known).belief("r", *pairs[-1]) > without + 0.25


def test_at_most_one_and_negation(world):
    seen = [
        world.say("X was born in Y", "Ada", "Oslo"),
        world.say("X was born in Y", "Ben", "Bern"),
        world.say("X left Y", "Ben", "Bern"),
    ]
    rules = BORN + 'birthplace(X, Y) & Y != Z => !birthplace(X, Z)\n"X left Y" => !birthplace(X, Y)'
    beliefs = world.fit(seen, rules, [Triple("birthplace", "Ada", "Riga")])
    assert [
        beliefs.belief("birthplace", *pair) > 0.5 for pair in [("Ada", "Riga"), ("Ada", "Oslo"), ("Ben", "Bern")]
    ] == [True, False, False]


def test_a_readers_label_is_evidence_and_a_premise(world):
    seen = replace(world.say("X hails from Y", "Ada", "Oslo"), claims=(Claim("place of birth", confidence=0.8),))
    assert world.fit([seen]).belief("place of birth", "Ada", "Oslo") == pytest.approx(0.8)
    beliefs = world.fit([seen], "`place of birth`(X, Y) => origin(X, Y)")
    assert beliefs.belief("origin", "Ada", "Oslo") == pytest.approx(0.8, abs=0.1)


def test_a_symmetric_relation_has_one_score(world):
    beliefs = world.fit(
        [world.say("X married Y", "Ada", "Ben", ("PER", "PER"))], 'relation spouse "X married Y" symmetric'
    )
    assert beliefs.belief("spouse", "Ben", "Ada") == beliefs.belief("spouse", "Ada", "Ben") > 0.8
    assert beliefs.status("spouse", "Ben", "Ada") == "stated"


@pytest.mark.parametrize("model", ["default", "factorisation"])
def test_triples_without_text_reach_new_pairs(world, model):
    known = [Triple("in", "Oslo", "Norway"), Triple("in", "Norway", "Europe")]
    beliefs = world.fit([], "in(X, Y) & in(Y, Z) => in(X, Z)", known, model=model)
    assert beliefs.belief("in", "Oslo", "Europe") > 0.9
    assert beliefs.status("in", "Oslo", "Europe") == "inferred"


def test_an_empty_table_has_no_beliefs(world):
    assert world.fit([], BORN).scores.shape == (0, 1)


def test_a_huge_corpus_is_read_by_its_patterns(world, monkeypatch):
    monkeypatch.setattr(texts, "MAX_SENTENCES", 5)
    raised, died = world.pairs(5), world.pairs(5)
    beliefs = world.fit(world.about("X was born at Y", raised) + world.about("X died in Y", died), BORN)
    assert len(beliefs.reading.corpus.texts.read) == 2
    assert mean(beliefs, "birthplace", raised) > 0.5 > mean(beliefs, "birthplace", died)
