"""What a rule says about single cells: under this condition, that atom holds, or does not."""

from dataclasses import dataclass, replace

import numpy as np

from relwhy.logic.clauses import cases, formula_of
from relwhy.logic.formulae import And, Atom, Formula, atoms
from relwhy.logic.grounding import Groundings, ground
from relwhy.logic.model import BELIEVED, Model
from relwhy.logic.pairs import Floats, Pairs
from relwhy.logic.rules import Rule, RuleSet

TIE = 0.55  # How far equal rivals forbid each other: just enough that neither is believed.


@dataclass(frozen=True, slots=True)
class Effect:
    """`rivals` are the atoms that could give way instead, as the other spouse could under an at-most-one rule."""

    rule: Rule
    condition: Formula
    atom: Atom
    holds: bool
    rivals: tuple[Atom, ...] = ()

    def strength(self, groundings: Groundings, model: Model) -> Floats:
        """How strongly each grounding speaks. Among rivals, a weaker fact does not forbid a stronger one."""
        strength = self.rule.weight * groundings.belief(self.condition, model.holds)
        for rival in self.rivals:
            theirs, own = (model.holds(atom.column, groundings.pairs(atom)) for atom in (rival, self.atom))
            strength = strength * np.select([theirs > own, theirs == own], [1, TIE])
        return strength

    def reach(self, model: Model) -> Pairs:
        """The pairs of the atom for which the condition is believed."""
        groundings = ground(self.rule, model)
        return groundings.pairs(self.atom)[groundings.belief(self.condition, model.holds) >= BELIEVED]


def effects(rule: Rule) -> list[Effect]:
    """A conclusion that leaves a choice, such as `a | b`, settles no cell and has no effect."""
    found = []
    for breach in cases(rule.conclusion, False):
        concluded = [leaf for leaf, holds in breach if isinstance(leaf, Atom) and not holds]
        forbidden = [leaf for leaf, holds in breach if isinstance(leaf, Atom) and holds]
        for atom in concluded or forbidden if len(concluded) < 2 else ():
            rest = [literal for literal in breach if literal != (atom, not concluded)]
            condition = And((rule.premise, formula_of(rest))) if rest else rule.premise
            alike = [other for other in atoms(rule.premise) if other.column == atom.column]
            rivals = () if concluded else tuple(other for other in alike + forbidden if other != atom)
            found.append(Effect(rule, condition, atom, bool(concluded), rivals))
    return found


def all_effects(rules: RuleSet) -> list[Effect]:
    """A symmetric relation that holds, or is forbidden, one way round is so the other way too."""
    found = [effect for rule in rules.rules + rules.symmetries for effect in effects(rule)]
    symmetric = rules.symmetric
    bans = [effect for effect in found if not effect.holds and effect.atom.column.name in symmetric]
    return found + [replace(ban, atom=Atom(ban.atom.column, ban.atom.object, ban.atom.subject)) for ban in bans]
