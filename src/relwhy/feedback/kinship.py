"""Which patterns a person can judge at all, and which with one answer."""

import re
from functools import lru_cache

from relwhy.beliefs.paraphrases import is_content, outline, voice, words_of
from relwhy.text.phrases import GAP
from relwhy.text.stems import stem

_BARE = re.compile(r"[XY](?:,| is)?(?: \w+|'s| \()? ?[XY]\)?")


@lru_cache(maxsize=100_000)
def kin(phrase: str) -> str | None:
    """The same for "X, son of Y" and "X, second son of ... Y": the last word, what follows it, the voice and outline.

    It is None for what could mean anything: "X ... in Y", "X in and Y" and a phrase with several gaps.
    """
    words = words_of(phrase)
    places = [at for at, word in enumerate(words) if is_content(word)]
    if not places:
        return phrase if _BARE.fullmatch(phrase) else None
    last, *after = map(stem, words[places[-1] :])
    return f"{last} {after[-1:]} {voice(phrase)} {outline(phrase)}" if phrase.count(GAP) < 2 else None
