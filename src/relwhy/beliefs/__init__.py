"""The table of pairs, patterns and relations, the models of it, and their training on facts and formulae."""

from relwhy.beliefs.fit import Beliefs, learn
from relwhy.beliefs.questions import Question, Verdict
from relwhy.beliefs.table import Table

__all__ = ["Beliefs", "Question", "Table", "Verdict", "learn"]
