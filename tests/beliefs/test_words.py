"""What the model makes of names, types and wording."""

from dataclasses import replace

import pytest

from relwhy.beliefs import regimes
from relwhy.beliefs.definitions import described
from relwhy.beliefs.paraphrases import Forms, voice
from relwhy.extraction.observations import Claim
from relwhy.logic import Declaration


@pytest.mark.parametrize(
    ("name", "description"),
    [
        ("owns", "X owns Y"),
        ("bornIn", "X born in Y"),
        ("/company/founded_by", "X founded by Y"),
        ("part of", "X is part of Y"),
        ("parent", "X is the parent of Y"),
        ("P19", None),
        ("r", None),
    ],
)
def test_a_name_reads_as_a_description(name, description):
    assert described(Declaration(name), exemplified=False).description == description


def test_a_noun_leaves_its_direction_to_the_examples():
    assert described(Declaration("father"), exemplified=True).description is None


def test_a_name_alone_gives_believed_facts(world):
    born, visited = world.pairs(2), world.pairs(2)
    beliefs = world.fit(world.about("X was born in Y", born) + world.about("X visited Y", visited), "relation bornIn")
    assert beliefs.belief("bornIn", *born[0]) > 0.8 > 0.3 > beliefs.belief("bornIn", *visited[0])


@pytest.mark.parametrize(("types", "pair"), [("PER, ORG", ("Ada", "Acme")), ("ORG, PER", ("Acme", "Ada"))])
def test_types_say_which_way_a_noun_runs(world, types, pair):
    seen = [world.say("X is the founder of Y", "Ada", "Acme", ("PER", "ORG"))]
    beliefs = world.fit(seen, f"relation founder({types})")
    assert beliefs.belief("founder", *pair) > 0.8 > 0.2 > beliefs.belief("founder", *pair[::-1])


@pytest.mark.parametrize(
    ("phrase", "lead"),
    [("X, Y's minister", 1), ("Y's minister, X", 1), ("Y spokesman, X", 1), ("X has the subsidiary Y", -1)],
)
def test_the_voice_follows_the_role_and_not_the_word_order(phrase, lead):
    assert voice(phrase) == lead


def test_a_phrase_with_both_a_word_and_its_opposite_is_still_comparable():
    forms = Forms.of(["X decreases Y", "X raised Y", "X increases and lowers Y"])
    assert forms.comparable("X increases Y").tolist() == [False, True, True]


@pytest.mark.parametrize("size", [1, 8])
def test_an_opposite_is_no_paraphrase(world, size):
    couples = [[(name, f"{town} Smith") for name, town in world.pairs(size)] for _ in range(2)]
    seen = [
        world.say(phrase, *pair, ("PER", "PER"))
        for phrase, pairs in zip(["X married Y", "X divorced Y"], couples, strict=True)
        for pair in pairs
    ]
    rules = 'relation spouse(PER, PER) "X married Y" symmetric\n'
    assert max(world.fit(seen, rules).belief("spouse", *pair) for pair in couples[1]) < 0.3
    assert world.fit(seen, rules + '"X divorced Y" => spouse(X, Y)').belief("spouse", *couples[1][0]) > 0.8


@pytest.fixture
def tagged(world):
    """Enough people, towns and years to learn their names from, one town tagged wrongly, and a birth in a year."""
    seen = world.about("X was born in Y", world.pairs(20)) + world.about("X visited Y", world.pairs(20))
    seen += [
        world.say("X retired in Y", name, str(1900 + n), ("PER", "TIME")) for n, (name, _) in enumerate(world.pairs(20))
    ]
    return [
        *seen,
        world.say("X was born in Y", "Zoe Hill", "Vienna", ("PER", "PER")),
        world.say("X was born in Y", "Zoe Hill", "1931", ("PER", "TIME")),
    ]


def test_a_likely_slip_of_the_tagger_ranks_just_below_the_believed_facts(world, tagged):
    beliefs = world.fit(tagged, 'relation birthplace(PER, LOC) "X was born in Y"')
    slip, year = (beliefs.belief("birthplace", "Zoe Hill", name) for name in ("Vienna", "1931"))
    assert year < 0.2 < 0.35 < slip < 0.5


def test_a_type_that_the_tagger_lacks_is_read_as_a_word(world, tagged):
    fit = world.fit(tagged).reading.corpus.guessed_fit(Declaration("r", ("PER", "CITY")))
    assert fit[:40].min() > 2 * fit[40:60].max()


def test_a_look_alike_is_doubted_until_answers_agree(world, monkeypatch):
    born, raised, native = world.pairs(30), world.pairs(3), world.pairs(3)
    seen = world.about("X was born in Y", born) + world.about("X grew up in Y", raised)
    seen += world.about("X is a native of Y", native)
    seen += [world.say("X flows past Y", town, name, ("LOC", "ORG")) for name, town in world.pairs(60)]
    beliefs = world.fit(seen, '"X was born in Y" => bornIn(X, Y)')
    answers = [world.judge(beliefs, '"X is a native of Y" => bornIn(X, Y)', 1.0)]

    def leads():
        return [beliefs.updated(given).belief("bornIn", *raised[0]) - 0.5 for given in ([], answers)]

    doubted = leads()
    monkeypatch.setattr(regimes, "ALL_PAIRS", regimes.ALL_PAIRS._replace(doubt=0))
    bold = leads()
    assert beliefs.belief("bornIn", *born[0]) > 0.9
    assert min(bold) > 0.1
    assert doubted == pytest.approx([bold[0] / 2, bold[1] * 3 / 4], abs=0.001)


def test_a_look_alike_that_the_reader_passed_over_falls_towards_the_readers_belief(world, monkeypatch):
    born, raised = world.pairs(30), world.pairs(3)
    seen = [replace(one, claims=(Claim("bornIn", confidence=0.9),)) for one in world.about("X was born in Y", born)]
    seen += [replace(one, claims=(Claim("bornIn", confidence=0.3),)) for one in world.about("X met us near Y", raised)]
    seen += [world.say("X flows past Y", town, name, ("LOC", "ORG")) for name, town in world.pairs(60)]
    beliefs = world.fit(seen, '"X was born in Y" => bornIn(X, Y)')
    monkeypatch.setattr(regimes, "ALL_PAIRS", regimes.ALL_PAIRS._replace(doubt=0))
    bold = beliefs.updated([]).belief("bornIn", *raised[0])
    assert bold > 0.35
    assert beliefs.belief("bornIn", *raised[0]) == pytest.approx((bold + 0.3) / 2, abs=0.001)
