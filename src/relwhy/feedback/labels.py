"""The reader's labels that may mean one of the user's relations. One yes brings in all of a label's facts."""

from collections.abc import Iterator

import numpy as np

from relwhy.beliefs import Beliefs
from relwhy.beliefs.definitions import name_in_words
from relwhy.logic import BELIEVED, Atom, Column, Implies, Rule, X, Y
from relwhy.logic.formulae import atoms

SIMILAR = 0.4  # Between the label, and the relation's name or description.
BORNE_OUT = 0.1  # The mean belief in the relation where the label stands.


def label_rules(beliefs: Beliefs) -> list[Rule]:
    """Those that would add the most come first."""
    return [rule for _, rule in sorted(_weighed(beliefs), key=lambda entry: -entry[0])]


def _weighed(beliefs: Beliefs) -> Iterator[tuple[float, Rule]]:
    reading, table = beliefs.reading, beliefs.table
    declarations = reading.guidance.declarations
    labels = [label for label in table.claims if label not in declarations]
    linked = {
        (premise.column.name, atom.column.name)
        for rule in beliefs.rules.rules
        for premise in atoms(rule.premise)
        for atom in rule.concluded
    }
    for relation, declared in declarations.items() if labels and reading.model else ():
        own = reading.corpus.vectors([name_in_words(relation), declared.description or name_in_words(relation)])
        similarities = (reading.corpus.vectors(map(name_in_words, labels)) @ own.T).max(axis=1)
        believed = reading.sentences[beliefs.relations.index(relation)] * reading.fits(relation)
        for label, similarity in zip(labels, similarities.tolist(), strict=True):
            sightings, confidences = table.claims[label]
            confidences = confidences * (confidences >= BELIEVED)
            if not confidences.any():
                continue
            means = [np.average(believed[at], weights=confidences) for at in (sightings, table.mirror(sightings))]
            if similarity >= SIMILAR and max(means) >= BORNE_OUT and (label, relation) not in linked:
                conclusion = Atom(Column(relation), *((Y, X) if means[1] > means[0] else (X, Y)))
                worth = similarity**2 * (1 - max(means)) * confidences.sum()
                yield float(worth), Rule(Implies(Atom(Column(label)), conclusion))
