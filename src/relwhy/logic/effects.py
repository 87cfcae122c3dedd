"""What a rule says about single cells: under this condition, that atom holds, or does not."""

from dataclasses import dataclass

import numpy as np

from relwhy.logic.clauses import cases, formula_of
from relwhy.logic.formulae import And, Atom, Formula, atoms
from relwhy.logic.grounding import Groundings
from relwhy.logic.model import Model
from relwhy.logic.pairs import Floats
from relwhy.logic.rules import Rule


@dataclass(frozen=True, slots=True)
class Effect:
    """`rivals` are the atoms that could give way instead, as the other spouse could under an at-most-one rule."""

    rule: Rule
    condition: Formula
    atom: Atom
    holds: bool
    rivals: tuple[Atom, ...] = ()

    def strength(self, groundings: Groundings, model: Model) -> Floats:
        """How strongly each grounding speaks. Among rivals, only a stronger fact forbids a weaker one."""
        strength = self.rule.weight * groundings.belief(self.condition, model.holds)
        for rival in self.rivals:
            theirs, own = (model.holds(atom.column, groundings.pairs(atom)) for atom in (rival, self.atom))
            strength = np.where(theirs > own, strength, 0)
        return strength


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
