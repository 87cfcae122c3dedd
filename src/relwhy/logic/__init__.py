"""Formulae, the rule language, grounding, and belief in a formula over any model."""

from relwhy.logic.belief import belief
from relwhy.logic.cells import Cells
from relwhy.logic.formulae import And, Atom, Column, Constant, Distinct, Formula, Implies, Not, Or, Variable, X, Y, Z
from relwhy.logic.grounding import Groundings, ground
from relwhy.logic.inference import infer
from relwhy.logic.model import BELIEVED, POSSIBLE, Model, Observer
from relwhy.logic.pairs import Entities, Floats, Pairs
from relwhy.logic.parse import RuleError, check_rules, parse_rule, parse_rules, read_rules
from relwhy.logic.rules import Declaration, Rule, RuleSet

__all__ = [
    "BELIEVED", "POSSIBLE", "And", "Atom", "Cells", "Column", "Constant", "Declaration", "Distinct", "Entities",
    "Floats", "Formula", "Groundings", "Implies", "Model", "Not", "Observer", "Or", "Pairs", "Rule", "RuleError",
    "RuleSet", "Variable", "X", "Y", "Z", "belief", "check_rules", "ground", "infer",
    "parse_rule", "parse_rules", "read_rules",
]  # fmt: skip
