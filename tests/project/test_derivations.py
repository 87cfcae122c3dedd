import csv
from itertools import pairwise

import pytest

from relwhy.project import Answer

CHAINED = ("owns", "Halcyon Group", "Quillon Optics")
FIRMS = ["Corvid Freight", "Verdance Labs", "Marlow Dairies", "Lantern Capital", "Northgate Rail"]
BOUGHT = '"X bought Y" => owns(X, Y)\n'
TRANSITIVE = "owns(X, Y) & owns(Y, Z) => owns(X, Z)\n"


@pytest.fixture
def learnt(empty, write):
    def learn(sentences, rules):
        empty.add(write("story.txt", " ".join(sentences)))
        (empty.path / "rules.txt").write_text(rules)
        empty.learn()
        return empty

    return learn


def texts(fact):
    return [evidence.text for evidence in fact.evidence]


def test_an_inferred_fact_has_the_sentences_of_its_best_chain(project):
    [fact] = project.facts(status="inferred")
    assert texts(fact) == [evidence.text for evidence in project.why(*CHAINED).chains[0].evidence]
    assert [evidence.premise for evidence in fact.evidence] == [
        'owns("Halcyon Group", "Brightloom Sensors")',
        'owns("Brightloom Sensors", "Quillon Optics")',
    ]
    for evidence in fact.evidence:
        assert (project.path / evidence.document).read_text()[evidence.start : evidence.end] == evidence.text


def test_an_export_justifies_an_inferred_fact(project, tmp_path):
    project.export(project.facts(status="inferred"), tmp_path / "facts.csv")
    [row] = csv.DictReader((tmp_path / "facts.csv").read_text(encoding="utf-8-sig").splitlines(keepends=True))
    assert "Halcyon" in row["evidence"]
    assert "Quillon" in row["evidence"]


def test_confirming_an_inferred_fact_keeps_its_sentences(project):
    before = project.fact(*CHAINED)
    project.record(Answer(project.question_on_fact(*CHAINED).id, "yes"))
    after = project.fact(*CHAINED)
    assert (after.status, after.evidence) == ("confirmed", before.evidence)


def test_a_long_chain_gives_its_sentences_in_order_though_the_rules_run_in_circles(learnt):
    sentences = [f"{buyer} bought {firm}." for buyer, firm in pairwise(FIRMS)]
    project = learnt(sentences, BOUGHT + TRANSITIVE + "owns(X, Y) => unitOf(Y, X)\nunitOf(X, Y) => owns(Y, X)")
    assert texts(project.fact("owns", FIRMS[0], FIRMS[-1])) == sentences
    assert texts(project.fact("unitOf", FIRMS[-1], FIRMS[1])) == sentences[1:]
    assert all(fact.evidence for fact in project.facts())


def test_the_stronger_of_two_ways_gives_the_sentences(learnt):
    a, b, c, d = FIRMS[:4]
    sentences = [f"{a} sued {b}.", f"{b} sued {d}.", f"{a} bought {c}.", f"{c} bought {d}."]
    project = learnt(
        sentences, '0.6: "X sued Y" & "Y sued Z" => rival(X, Z)\n"X bought Y" & "Y bought Z" => rival(X, Z)'
    )
    fact = project.fact("rival", a, d)
    assert texts(fact) == sentences[2:]
    assert [word.text for word in fact.evidence[0].rationale] == ["bought"]


def test_a_known_fact_needs_no_sentence_and_a_denied_one_is_never_given(learnt, empty, write):
    a, b, c = FIRMS[:3]
    empty.add(write("known.csv", f"subject,relation,object\n{b},owns,{c}\n"))
    project = learnt([f"{a} never bought {b}.", f"In May {a} bought {b}."], BOUGHT + TRANSITIVE)
    assert texts(project.fact("owns", a, c)) == [f"In May {a} bought {b}."]
    assert texts(project.fact("owns", b, c)) == []
