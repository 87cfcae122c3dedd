"""How far one phrase says what another does, by the encoder's similarity. It knows nothing of the corpus."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from relwhy.beliefs.descent import sigmoid
from relwhy.beliefs.encoder import Flags
from relwhy.beliefs.opposites import opposite_poles, poles
from relwhy.beliefs.patterns import x_first
from relwhy.logic import Floats
from relwhy.logic.pairs import Ints
from relwhy.text.lexicon import KINDS
from relwhy.text.phrases import GAP, variables_in

NEAR = 0.55  # Phrases less similar than this are passed over.
_WORD = re.compile(r"(?<!['’])\b[^\W\d_]+")
_TURNED = re.compile(r"\bby\b|\bhas (?:an?|the)\b|[XY](?:['’]s\b| [a-z-]+,).*[XY]")


class Forms(NamedTuple):
    """What the encoder barely sees of each of some phrases."""

    voices: Ints
    frames: Ints
    poles: Ints

    @classmethod
    def of(cls, phrases: Iterable[str]) -> "Forms":
        numbers: dict[str, int] = {}
        which = [numbers.setdefault(phrase, len(numbers)) for phrase in phrases]
        forms = [(voice(phrase), frame(phrase), poles(words_of(phrase))) for phrase in numbers]
        return cls(*np.array(forms, np.int64).reshape(-1, 3)[which].T)

    def comparable(self, phrase: str) -> Flags:
        """Those that are paraphrases of the phrase as far as they are similar to it."""
        return np.asarray((self.frames == (frame(phrase) or -1)) & ~self.opposed(phrase))

    def opposed(self, phrase: str, granted: int = 0) -> Flags:
        """Those with the opposite of one of its words, and not with the word too. `granted` poles oppose nothing."""
        own = poles(words_of(phrase))
        return np.asarray((self.poles & opposite_poles(own) & ~granted != 0) & (self.poles & own != own))


def voice(phrase: str) -> int:
    """1 if X leads, as in "X bought Y" and "X, Y's son"; -1 if Y does, as in "X bought by Y" and "X's son Y"."""
    return -1 if x_first(phrase)[1] != bool(_TURNED.search(phrase)) else 1


def outline(phrase: str) -> int:
    """Two bits: whether there are words before the variables, and after them."""
    first, second = variables_in(phrase)
    return bool(first.start()) + 2 * bool(phrase[second.end() :].strip(")"))


def frame(phrase: str) -> int:
    """A number for the outline and gaps, which paraphrases share.

    It is 0 for a phrase of function words, such as "X in Y", which resembles anything.
    """
    return 1 + outline(phrase) + 4 * (GAP in phrase) if any(map(is_content, words_of(phrase))) else 0


def implied(similarity: Floats) -> Floats:
    """Cautious, since phrases on one subject are similar whatever they say of it."""
    return 0.85 * sigmoid(16 * (similarity - 0.81))


def words_of(phrase: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(phrase) if word not in ("X", "Y")]


def is_content(word: str) -> bool:
    return KINDS.get(word, "w") == "w"
