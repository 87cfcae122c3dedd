"""Why a fact is believed, how the rules fare, and which rules to add: all through the belief interface."""

from relwhy.explain.chains import Chain, Explanation, Obstacle, Step
from relwhy.explain.explanation import why
from relwhy.explain.names import unknown
from relwhy.explain.reports import RuleReport, Unmatched, report_rules
from relwhy.explain.suggestions import Suggestion, suggest

__all__ = [
    "Chain", "Explanation", "Obstacle", "RuleReport", "Step", "Suggestion", "Unmatched",
    "report_rules", "suggest", "unknown", "why",
]  # fmt: skip
