"""What `why` returns. Premises and conclusions are in rule syntax, with X and Y for the pair that was asked about."""

from dataclasses import dataclass, field
from typing import Literal

from relwhy.logic import Rule, parse_rule
from relwhy.records import Evidence

Source = Literal["rule", "answer", "symmetry", "description", "model", "reader", "given"]


@dataclass(frozen=True, slots=True)
class Step:
    """`line` is that of the user's rule. `support` counts the pairs behind a step that the model has learnt."""

    premise: str
    conclusion: str
    belief: float
    source: Source = "model"
    line: int | None = None
    support: int | None = None
    entities: dict[str, str] = field(default_factory=dict)

    @property
    def rule(self) -> Rule | None:
        """None where the step is no implication: its premise is just "given" or "reader"."""
        return None if self.premise in ("given", "reader") else parse_rule(f"{self.premise} => {self.conclusion}")


@dataclass(frozen=True, slots=True)
class Chain:
    """Each step's premise was observed, or concluded by an earlier step.

    `belief` is the product of the steps' beliefs and `reliance`, which is below 1 where other sentences say it better.
    """

    belief: float
    evidence: tuple[Evidence, ...]
    steps: tuple[Step, ...]
    reliance: float = 1.0

    def _repr_html_(self) -> str:
        from relwhy.display import html_of

        return html_of(self)


@dataclass(frozen=True, slots=True)
class Obstacle:
    """Something that speaks against a fact, or that it lacks, as a plain sentence."""

    kind: Literal["forbidden", "missing"]
    text: str
    rule: str | None = None
    line: int | None = None
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Explanation:
    """`note` says so when the belief rests on something that no chain shows."""

    relation: str
    subject: str
    object: str
    belief: float
    chains: tuple[Chain, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    note: str | None = None

    def _repr_html_(self) -> str:
        from relwhy.display import html_of

        return html_of(self)
