"""What the declared types say of each sighting. Wrong ones are never believed, but taggers err, so they are ranked."""

from collections.abc import Iterable, Mapping

import numpy as np

from relwhy.beliefs.corpus import Corpus
from relwhy.beliefs.descent import logit
from relwhy.beliefs.encoder import Flags, Vectors
from relwhy.logic import Declaration
from relwhy.logic.pairs import Ints

MISTYPED, MISTAGGED = 0.15, 0.49  # The most belief where the types are wrong, and where the tagger may be instead.
LIKE_TYPES = 0.18  # From this guessed fit up, the tagger may be wrong.
SLIPS, TAGS = 1, 10  # How often a tagger is taken to be wrong about a pair, until the rules show.
LENIENCE = 0.5  # Logits given back, since a wrong tag also lowers the guessed fit.


class TypeCheck:
    def __init__(self, corpus: Corpus, declarations: Mapping[str, Declaration], guessing: bool) -> None:
        self._corpus, self._declarations, self._guessing = corpus, declarations, guessing

    def fits(self, relation: str) -> Flags:
        return self._corpus.plausibility.fits(self._declarations.get(relation))

    def ceilings(self, relation: str, sightings: Ints | slice) -> Vectors:
        fit = self._guessed_fit(relation)
        doubtful = fit is not None and fit[sightings] >= LIKE_TYPES
        misfit = np.where(doubtful, np.float32(MISTAGGED), np.float32(MISTYPED))
        return np.maximum(misfit, self.fits(relation)[sightings])

    def possible(self, relation: str, sightings: Ints) -> Ints:
        return sightings[self.ceilings(relation, sightings) > MISTYPED]

    def wrong_tag(self, examples: Iterable[tuple[str, Ints]]) -> float:
        """The logit that a wrong tag costs: little, if many of these examples of relations have one too."""
        fits = [self.fits(relation)[self.possible(relation, sightings)] for relation, sightings in examples]
        share = (sum(np.count_nonzero(~each) for each in fits) + SLIPS) / (sum(map(len, fits)) + TAGS)
        return min(0.0, LENIENCE + float(logit(np.array(share))))

    def logits(self, relation: str, sightings: Ints, wrong_tag: float) -> Vectors:
        fit = self._guessed_fit(relation)
        tagged = np.where(self.fits(relation)[sightings], np.float32(0), np.float32(wrong_tag))
        return tagged if fit is None else tagged + np.log(fit[sightings])

    def _guessed_fit(self, relation: str) -> Vectors | None:
        return self._corpus.guessed_fit(self._declarations.get(relation)) if self._guessing else None
