"""The stretch of a sentence that links a pair."""

import re
from dataclasses import dataclass

from relwhy.records import Entity, Mention
from relwhy.text.lexicon import ROLES
from relwhy.text.reduction import Reduction, reduce
from relwhy.text.tokens import Token, Unit, tokenise, units_of

MAX_APART = 250  # tokens; no phrase links entities that are further apart
_CONTEXT = 25  # tokens kept on either side

_IN_ASIDE = re.compile(  # Ada, daughter of X, was born in Y
    r"(?:^|;)[wuEN]+(?:\([^()]*\))?,(?=X[wN]|[amN]*[wvgr]|E[po])[^;,]*(?:(?<=E),)?X[^;,Y]*(?:,[EN]+)*,[an]*[bhvk][^Y]*Y"
)
_IN_BRACKETS = re.compile(r"(?:(?<![(;a])X|X[^()Y])[^()Y]*\)[^Y]*Y")  # Acme (led by X) bought Y
_IN_SUBJECT = re.compile(r"(?:^|;)[wuN]*(w)oX[an]*(?:b[an]*v|[hv])[^Y]*Y")  # The son of X was born in Y


@dataclass(frozen=True, slots=True)
class Link:
    """In `kinds`, X at `x` is the earlier entity and Y at `y` the later. If `backward`, X is the mention's tail.

    `cut_off` says that the words after X are said of someone else.
    """

    tokens: tuple[Token, ...]
    kinds: str
    x: int
    y: int
    backward: bool
    timed: bool
    cut_off: bool
    reduced: Reduction


def link_of(mention: Mention) -> Link | None:
    """None for entities that overlap or lie too far apart."""
    backward = mention.tail.start < mention.head.start
    first, second = (mention.tail, mention.head) if backward else (mention.head, mention.tail)
    if second.start < first.end:
        return None
    tokens, kinds = tokenise(mention.text, _units(first, second, mention.entities))
    x = tokens.index((first.start, first.end, ""))
    y = tokens.index((second.start, second.end, ""), x + 1)
    if y - x > MAX_APART:
        return None
    start, end = max(x - _CONTEXT, 0), y + _CONTEXT
    marked = f"{kinds[start:x]}X{kinds[x + 1 : y]}Y{kinds[y + 1 : end]}"
    tokens, timed = tokens[start:end], "T" in (kinds[x], kinds[y])
    return Link(
        tokens, marked, x - start, y - start, backward, timed, _is_cut_off(tokens, marked), reduce(marked, timed)
    )


def _is_cut_off(tokens: tuple[Token, ...], kinds: str) -> bool:
    if (subject := _IN_SUBJECT.search(kinds)) and tokens[subject.start(1)].word.removesuffix("s") in ROLES:
        return True
    return bool(_IN_ASIDE.search(kinds) or _IN_BRACKETS.search(kinds))


def _units(first: Entity, second: Entity, entities: tuple[Entity, ...]) -> tuple[Unit, ...]:
    """The pair, and the sentence's other entities as far as they overlap neither it nor each other."""
    others = [
        other
        for other in entities
        if other.end <= first.start or second.end <= other.start or first.end <= other.start < other.end <= second.start
    ]
    return units_of([first, second, *others])
