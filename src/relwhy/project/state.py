"""What a project believes at a point of its history."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from relwhy.beliefs import Beliefs, Verdict
from relwhy.logic import RuleSet
from relwhy.project import fits, history
from relwhy.project.corpus import Corpus
from relwhy.project.derivations import Derivations


class Point(NamedTuple):
    """The stamp of the documents, the fit, and the last entry of the history."""

    documents: str
    fit: fits.Fit
    until: int

    def covers(self, other: "Point") -> bool:
        return (self.documents, self.fit) == (other.documents, other.fit) and self.until >= other.until


@dataclass(frozen=True)
class State:
    """Nothing in it changes, so any number of threads may read it. `replay` names it if it is not the fit itself."""

    point: Point
    corpus: Corpus
    entries: list[history.Entry]
    verdicts: tuple[Verdict, ...]
    beliefs: Beliefs
    replay: str | None

    @property
    def stated(self) -> RuleSet:
        """The rules as they were learnt."""
        return self.beliefs.reading.guidance.stated

    @cached_property
    def relations(self) -> list[str]:
        """Those that are listed unasked. Once the user declares any, that leaves out what only the reader has."""
        stated, table = self.stated, self.corpus.table
        own = {*table.known, *(atom.column.name for rule in stated.rules for atom in rule.concluded)}
        declared = {declaration.name for declaration in stated.declarations}
        unwanted = table.claims.keys() - own - declared if declared else set()
        return [relation for relation in self.beliefs.relations if relation not in unwanted]

    @cached_property
    def derivations(self) -> Derivations:
        return Derivations(self.beliefs)
