"""How far one phrase says what another does, by the encoder's similarity. It knows nothing of the corpus."""

import re

from relwhy.beliefs.descent import sigmoid
from relwhy.beliefs.patterns import x_first
from relwhy.logic import Floats
from relwhy.text.lexicon import KINDS
from relwhy.text.phrases import GAP, variables_in

NEAR = 0.55  # Phrases less similar than this are passed over.
_WORD = re.compile(r"(?<!['’])\b[^\W\d_]+")
_TURNED = re.compile(r"\bby\b|['’]s\b")


def voice(phrase: str) -> int:
    """1 if X leads, as in "X bought Y" and "X, son of Y"; -1 if Y does, as in "X bought by Y" and "X's son Y".

    The encoder barely tells these apart.
    """
    return -1 if x_first(phrase)[1] != bool(_TURNED.search(phrase)) else 1


def frame(phrase: str) -> int:
    """A number for the phrase's outline: words before its variables, words after them, and gaps.

    Paraphrases have the same. It is 0 for a phrase of function words, such as "X in Y", which resembles anything.
    """
    first, second = variables_in(phrase)
    words = _WORD.findall(f"{phrase[: first.start()]} {phrase[first.end() : second.start()]} {phrase[second.end() :]}")
    if all(word.lower() in KINDS for word in words):
        return 0
    return 1 + bool(first.start()) + 2 * bool(phrase[second.end() :].strip(")")) + 4 * (GAP in phrase)


def implied(similarity: Floats) -> Floats:
    """Cautious, since opposites are similar too: "X died in Y" is at 0.6 from "X born in Y", and "divorced" at 0.8."""
    return 0.85 * sigmoid(16 * (similarity - 0.81))
