"""The words that link a pair, found by setting aside all that a reader of the sentence would pass over."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from relwhy.records import Entity, Mention
from relwhy.text.lexicon import TIME_TYPES
from relwhy.text.tokens import Token, tokenise

MAX_APART = 250  # tokens; no phrase links entities that are further apart
_CONTEXT = 25  # tokens kept on either side


class Step(NamedTuple):
    """Sets aside the first group of a pattern over kinds, in which X is the earlier entity and Y the later.

    An aside is a statement of its own: a "not" inside it says nothing of the pair.
    """

    pattern: re.Pattern[str]
    aside: bool = False
    names_only: bool = False


_NOUN = "[wuENT]+"
_ITEM = "[wuEN]+(?:s[wu]+)?"
_NAMES = "[EN]+(?:,[EN]+)*"

_STEPS = (
    Step(re.compile(r"(\([^()XY]*\))"), aside=True),  # X (1815-1852) was born in Y
    Step(re.compile(r"\(X(\))"), names_only=True),  # Acme (X) bought Y
    Step(re.compile(r"[vgpot]([EN]+\()Y\)"), names_only=True),  # X bought Acme (Y)
    Step(re.compile(r"X\(([^()Y]*;)"), aside=True),  # X (French: Ada; born Y)
    Step(
        re.compile(r"(,a,|,(?=[(,])|[ankm]|h(?=[ankh]*[bvg])|(?<=w)-(?=w)|(?<=[EXY])-(?=v))")
    ),  # X has also not visited Y
    Step(re.compile(r"(?<=[vbw,XE])([pt]T+(?:[-,ct]T+)*)(?=[ptc,;v])"), aside=True),  # X was born in 1815 in Y
    Step(re.compile(rf"X((?:,{_ITEM})*,?c{_ITEM})(?=[bhvgptr,])"), aside=True, names_only=True),  # X and Z founded Y
    Step(re.compile(rf"X((?:,{_ITEM})+,?|,)c[wuEN]*Y"), aside=True),  # X, Z and Y
    Step(re.compile(r"X((?:,[EN]+)+)(?=,Y|,?[pt]Y)"), aside=True),  # X, Bavaria, Y
    Step(re.compile(r"X((?:p[EN]+(?:,[EN]+)*,?)+|,)pY")),  # X in Bavaria in Y
    Step(re.compile(r"X(,[^XY;]+?,)(?=[bhv])"), aside=True),  # X, a chemist, founded Y
    Step(re.compile(r"X(,[EN]+(?=[bh])|[op][EN]+(?=[bhv]))"), aside=True),  # X of Acme founded Y
    Step(re.compile(rf"(?:[vgpot]|Xs?w)((?:{_ITEM}(?:,c?|c))+)[wuEN]*[XY]"), aside=True, names_only=True),
    Step(re.compile(rf"X,?r?b((?:{_ITEM}(?:,c?|c))*{_ITEM},?c)[wuEN]*Y(?![bhv])")),  # X is a singer and Y
    Step(re.compile(r"(?<=[bvgpot,(sc])((?:[wENT]s?)+)(?=u?w[^w]|u?w$)")),  # X, a keen young chemist at Y
    Step(re.compile(r"(?:[bvgpotc,]|X[sw]w?(?<=w))((?:[wuENT]s?)+)[XY]")),  # X married the actress Y
    Step(re.compile(r"X(?:,r|r)?((?:b?[vg]|b)(?:[^XY;r,]|,(?!v))*?c)(?=[bhvg])"), aside=True),  # X left and founded Y
    Step(re.compile(r"X(b?v[^XY;r,]*,)(?=v[^;r]*Y[^;r]*cv)"), aside=True),  # X left, founded Y and retired
    Step(re.compile(rf"X(?:,?r?b|,)(u?w(?:[po]{_NOUN})*(?:,c?|c))(?=u?w[potc,v])")),  # X, a chemist and founder of Y
    Step(re.compile(rf"X((?:,?r?b|,)u?w(?:,?r|(?:p{_NOUN}(?:,[EN]+)*)*,?))(?=b?[vg]|h)")),  # X is a film made by Y
    Step(re.compile(rf"X[,(]?r?b?[vg]((?:[pt]{_NAMES},?)+)[pt]Y")),  # X was founded in Ulm by Y
    Step(re.compile(rf"X(?:,?r?b|,)u?w((?:[po]{_NOUN}(?:,[EN]+)*,?)+)pY")),  # X, professor of law at Y
    Step(re.compile(r"X(,?r(?=[bhvg])|\(r?(?=b?[vg])|,(?=[bvg]))")),  # X, who founded Y
    Step(re.compile(r"(b(?=[bvg])|(?<=w),(?=Y))")),  # X was born in Y; X's founder, Y
)
# X ends an aside about someone else, or stands in brackets: "Ada, daughter of X, was born in Y".
_CUT_OFF = re.compile(r"(?:^|;)[wuEN]+(?:\([^()]*\))?,[wvr][^;,]*X(?:,[EN]+)*,a*[bhv][^Y]*Y|X[^(Y]+\)[^Y]*Y")


class Reduction(NamedTuple):
    """Positions in a string of kinds. Each skip leads from the start of what may be passed over to its end."""

    core: tuple[int, ...]
    kinds: str
    skips: dict[int, list[int]]
    asides: frozenset[int]


@dataclass(frozen=True, slots=True)
class Link:
    """The tokens round a pair. X is the earlier entity: the mention's tail if `backward`."""

    tokens: tuple[Token, ...]
    kinds: str
    x: int
    y: int
    backward: bool
    timed: bool
    reduced: Reduction


def link_of(mention: Mention) -> Link | None:
    """None for entities that overlap or lie too far apart."""
    backward = mention.tail.start < mention.head.start
    first, second = (mention.tail, mention.head) if backward else (mention.head, mention.tail)
    if second.start < first.end:
        return None
    units = _units(first, second, mention.entities)
    tokens, kinds = tokenise(mention.text, units)
    x = tokens.index((first.start, first.end, ""))
    y = tokens.index((second.start, second.end, ""), x + 1)
    if y - x > MAX_APART:
        return None
    start, end = max(x - _CONTEXT, 0), y + _CONTEXT
    marked = f"{kinds[start:x]}X{kinds[x + 1 : y]}Y{kinds[y + 1 : end]}"
    if _CUT_OFF.search(marked):
        marked = re.sub(r"(X[^,)]*)[,)]", r"\1;", marked, count=1)
    timed = "T" in (kinds[x], kinds[y])
    return Link(tokens[start:end], marked, x - start, y - start, backward, timed, _reduce(marked, timed))


def _units(first: Entity, second: Entity, entities: tuple[Entity, ...]) -> tuple[tuple[int, int, str], ...]:
    """The pair, and the sentence's other entities as far as they overlap neither it nor each other."""
    clear = [
        e
        for e in entities
        if e.end <= first.start or e.start >= second.end or first.end <= e.start < e.end <= second.start
    ]
    units: list[tuple[int, int, str]] = []
    for entity in sorted([first, second, *clear], key=lambda entity: (entity.start, -entity.end)):
        if not units or entity.start >= units[-1][1]:
            timed = entity.type in TIME_TYPES or entity.text.isdigit()
            units.append((entity.start, entity.end, "T" if timed else "E"))
    return tuple(units)


@lru_cache(maxsize=4096)
def _reduce(kinds: str, timed: bool) -> Reduction:
    core = list(range(len(kinds)))
    skips: dict[int, list[int]] = {}
    asides: set[int] = set()
    for step in _STEPS:
        while not (timed and step.names_only) and (found := step.pattern.search(kinds)):
            start, end = found.span(1)
            skips.setdefault(core[start], []).append(core[end - 1] + 1)
            if step.aside:
                asides.update(range(core[start - 1] + 1 if start else 0, core[end - 1] + 1))
            del core[start:end]
            kinds = kinds[:start] + kinds[end:]
    return Reduction(tuple(core), kinds, skips, frozenset(asides))
