"""The belief interface: all that logic and explanations know about a model."""

from collections.abc import Sequence
from typing import Protocol

from relwhy.logic.formulae import Column
from relwhy.logic.pairs import Entities, Floats, Pairs

BELIEVED = 0.5
POSSIBLE = 0.05


class Model(Protocol):
    """Anything that gives P(column holds for pair). Unknown columns and pairs hold nowhere, and are no error."""

    @property
    def entities(self) -> Entities: ...

    @property
    def rows(self) -> Pairs:
        """Every pair that the model has a belief about, sorted."""

    def holds(self, column: Column, pairs: Pairs) -> Floats: ...

    def pairs(self, column: Column) -> Pairs:
        """The sorted pairs for which the column may hold: at least those whose belief reaches POSSIBLE."""


class Observer(Model, Protocol):
    """A model that also says what it was shown: the patterns of asserted sentences, readers' labels, given facts."""

    @property
    def columns(self) -> Sequence[Column]:
        """Every relation, and every pattern that occurs, the commonest first."""

    def observed(self, column: Column) -> Pairs:
        """The sorted pairs for which the column was shown. Any phrase will do, a rule's as well as a pattern."""

    def typed(self, column: Column, pairs: Pairs) -> Pairs:
        """Those of the pairs that are not known to lack the column's declared types."""

    def nearby(self, pair: int) -> Sequence[Column]:
        """The columns shown for the ordered pair, and the few others that are believed most for it."""

    def given(self, premise: Column, conclusion: Column, pair: int | None = None) -> float:
        """The belief in the conclusion had only the premise been shown, for this pair or for an imagined one."""
