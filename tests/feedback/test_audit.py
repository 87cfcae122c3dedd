import pytest
from scipy.stats import binomtest

from relwhy.feedback.audit import Check, precision, wilson


@pytest.mark.parametrize(("right", "checked"), [(0, 5), (1, 1), (17, 20), (450, 500)])
def test_the_interval_is_wilsons(right, checked):
    assert wilson(right, checked) == pytest.approx(tuple(binomtest(right, checked).proportion_ci(method="wilson")))


def test_precision_by_relation_and_threshold():
    checks = [Check("a", 0.95, 1), Check("a", 0.6, 0.25), Check("a", 0.95, 0.5), Check("b", 0.6, 0.75)]
    checks.append(Check("b", 0.6, 0, from_all=False))
    assert [(row.relation, row.threshold, row.right, row.checked) for row in precision(checks, [0.5, 0.9])] == [
        (None, 0.5, 2, 3),
        (None, 0.9, 1, 1),
        ("a", 0.5, 1, 2),
        ("a", 0.9, 1, 1),
        ("b", 0.5, 1, 2),
    ]
