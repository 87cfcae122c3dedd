"""A weighted rule that copies a relation from linked entities, as from a country's neighbours, takes their vote."""

import numpy as np

from relwhy.logic.effects import Effect
from relwhy.logic.formulae import atoms
from relwhy.logic.grounding import Groundings
from relwhy.logic.pairs import Floats, pack


def voted(effect: Effect, groundings: Groundings, strength: Floats) -> Floats:
    """Each grounding's strength, lowered for the witnesses that have other facts but lack this one."""
    atom = effect.atom
    alike = [other for other in atoms(effect.condition) if other.column == atom.column]
    copies = len(alike) == 1 and (alike[0].object == atom.object) != (alike[0].subject == atom.subject)
    if not (copies and effect.holds and effect.rule.weight < 1):
        return strength
    terms = (atom.subject, alike[0].subject) if alike[0].object == atom.object else (atom.object, alike[0].object)
    receivers, witnesses = (groundings.entities[term] for term in terms)
    _, link = np.unique(pack(receivers, witnesses), return_inverse=True)
    _, cell = np.unique(groundings.pairs(atom), return_inverse=True)
    # A witness has one vote, as strong as its strongest fact, however many facts it has.
    votes = np.zeros(len(strength))
    np.maximum.at(votes, link, strength)
    possible = np.bincount(receivers, votes[link] / np.bincount(link)[link])[receivers]
    share = np.minimum(1, np.bincount(cell, strength)[cell] / np.maximum(possible, 1e-9))
    return np.asarray(strength * np.sqrt(share))  # Gently: a witness's facts may be incomplete.
