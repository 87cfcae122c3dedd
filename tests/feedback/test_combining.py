import random

import pytest

from relwhy.errors import InputError
from relwhy.feedback.agreement import agreement
from relwhy.feedback.answers import GRADES, Answer
from relwhy.feedback.combining import Consensus, combine


def crowd():
    """Two careful annotators, two who always say yes, and one who guesses."""
    rng = random.Random(0)
    truth = {f"q{n}": rng.choice(["yes", "no"]) for n in range(60)}
    answers = []
    for question, grade in truth.items():
        grades = {"ann": grade, "bea": grade, "yea": "yes", "aye": "yes", "rex": rng.choice(list(GRADES))}
        answers += [Answer(question, given, name) for name, given in grades.items()]
    return truth, answers


@pytest.mark.parametrize("grade", GRADES)
def test_one_annotator_is_taken_at_their_last_word(grade):
    assert combine([Answer("q", "yes"), Answer("q", grade)]) == {"q": Consensus(GRADES[grade], 1.0)}


def test_the_reliable_outweigh_a_careless_majority():
    truth, answers = crowd()
    combined = combine([*answers, Answer("alone", "yes", "rex")])
    assert all(abs(combined[question].belief - GRADES[grade]) < 0.1 for question, grade in truth.items())
    assert combined["alone"].weight < 0.6
    reliability = {annotator.name: annotator.reliability for annotator in agreement(answers).annotators}
    assert min(reliability["ann"], reliability["bea"]) > 0.9
    assert max(reliability["yea"], reliability["rex"]) < 0.5


def test_two_who_disagree_leave_it_open():
    assert combine([Answer("q", "yes", "ann"), Answer("q", "no", "bea")])["q"].belief == 0.5


def test_alpha_against_a_case_worked_by_hand():
    # Observed disagreement is 2/6 and expected is 18/30.
    grades = {"a": ("yes", "yes"), "b": ("no", "no"), "c": ("yes", "no"), "alone": ("unsure",)}
    answers = [Answer(question, grade, str(n)) for question, given in grades.items() for n, grade in enumerate(given)]
    assert agreement(answers).alpha == pytest.approx(1 - (2 / 6) / (18 / 30))


def test_time_is_the_median_and_one_annotator_has_no_agreement():
    report = agreement([Answer(str(n), "yes", "ann", seconds) for n, seconds in enumerate([2, 4, 600, None])])
    assert (report.answers, report.seconds, report.alpha, report.annotators[0].reliability) == (4, 4, None, None)


def test_only_the_five_grades():
    with pytest.raises(InputError, match="yes, weakly, unsure, barely, no"):
        Answer("q", "maybe")


@pytest.mark.parametrize("grades", [["yes"], ["no"] * 9 + ["yes"]])
def test_annotators_who_agree_are_trusted_however_one_sided_the_questions(grades):
    answers = [Answer(str(n), grades[n % len(grades)], name) for n in range(200) for name in ("ann", "bea")]
    assert {consensus.weight for consensus in combine(answers).values()} == {1.0}
