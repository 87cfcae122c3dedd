import re
from dataclasses import replace

import pytest

from relwhy import InputError, Span
from relwhy.reader.scoring import calibration_error, claims_of, score


def claims(labels):
    return {claim for key, label in labels for claim in claims_of(key, [label], ["Other"])}


def test_a_wrong_direction_is_an_error_and_other_counts_against_precision():
    true = claims(enumerate(["A(e1,e2)", "A(e1,e2)", "Other", "B(e2,e1)"]))
    found = claims(enumerate(["A(e1,e2)", "A(e2,e1)", "A(e1,e2)", "B(e2,e1)"]))
    scores = score(true, found)
    assert (scores.relations["A"].f1, scores.macro_f1) == pytest.approx((40, 70))
    assert scores.micro.f1 == pytest.approx(400 / 7)


@pytest.mark.parametrize("case", [1, 2, 3, 5])
def test_the_official_scorers_figures(data, case):
    folder = data / "semeval2010" / "scorer-cases"
    key, answers = (
        claims(line.split() for line in (folder / f"{name}{case}.txt").read_text().splitlines() if line.strip())
        for name in ("answer_key", "proposed_answer")
    )
    official = re.search(r"official score.*= ([\d.]+)%", (folder / f"result_scores{case}.txt").read_text())[1]
    assert f"{score(key, answers).macro_f1:.2f}" == official


def test_calibration_error():
    assert calibration_error([0.9, 0.9, 0.3, 1.0], [True, False, False, True]) == pytest.approx((0.8 + 0.3) / 4)


def test_evaluation_hides_rationale_labels_from_the_reader(trained, planted):
    mentions = planted(40, seed=1)
    misleading = [replace(mention, rationale=(Span(0, 3),)) for mention in mentions]
    plain, result = trained.evaluate(mentions), trained.evaluate(misleading)
    assert result.macro_f1 == plain.macro_f1 > 90
    assert result.rationale.overlap.recall < 10
    assert plain.rationale.overlap is None
    assert plain.rationale.comprehensiveness > 0.5
    assert plain.rationale.entities_alone < 0.5 < plain.rationale.sufficiency


def test_dev_scoring_hides_rationale_labels_too(train, planted):
    dev = planted(20, seed=1)
    runs = [dev, [replace(mention, rationale=(Span(0, 3),)) for mention in dev]]
    first, second = (train(planted(24, seed=0), dev=held_out, epochs=2).folder.config for held_out in runs)
    assert first == second


def test_a_label_unseen_in_training_counts_as_missed(trained, planted):
    mentions = planted(8, seed=1)
    result = trained.evaluate([replace(mentions[0], label="eats"), *mentions[1:]])
    assert result.unseen_relations == ["eats"]
    assert result.relations["eats"].recall == 0
    assert (result.confusions[0].true, result.confusions[0].predicted) == ("eats", "causes")


def test_evaluation_needs_labels(trained):
    with pytest.raises(InputError, match="no labels"):
        trained.evaluate(["[fox] holds [owl]"])
