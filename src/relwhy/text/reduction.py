"""Setting aside, step by step, the words that a reader passes over on the way from one entity to the other.

The steps are regular expressions over kinds of word (see kinds.py), in which X is the earlier entity and Y the later.
"""

import re
from functools import lru_cache
from typing import NamedTuple


class Step(NamedTuple):
    """Sets aside the pattern's first group: what the example has in braces."""

    example: str
    pattern: str
    aside: bool = False  # A statement of its own: a "not" inside it says nothing of the pair.
    names_only: bool = False  # Not for a date or a number, which is no member of a list of names.


_NOUN = "[wuENT]+"
_MODIFIERS = "[wuEN]*"
_ITEM = "[wuEN]+(?:s[wu]+)?"
_ITEMS = f"(?:{_ITEM}(?:,c?|c))"
_WIDER = "(?:,[EN]+)"  # the ", Bavaria" of "Ulm, Bavaria"
_IS_A = "(?:,?r?b|,)"

STEPS = (
    Step("X {(1815-1852)} was born in Y", r"(\([^()XY]*\))", aside=True),
    Step("Acme (formerly X{)} bought Y", r"[(;a]X(\))", names_only=True),
    Step("X bought {Acme (}Y)", r"[vgpot]([EN]+\()Y\)", names_only=True),
    Step("X ({French: Ada;} born Y)", r"X\(([^()Y]*;)", aside=True),
    Step("X {announced} plans to buy Y", "(v)[am]*k"),
    Step("X {has} {also} {not} visited Y", "(,a,|[ankm]|h(?=[ankh]*[bvg]))"),
    Step("X{-}based Y", "((?<=w)-(?=w)|(?<=[EXY])-(?=v)|,(?=[(,])|-(?=c))"),
    Step("X was born {in May 1815} in Y", "(?<=[vbw,XE])([pt]T+(?:[-,ct]T+)*)(?=[ptc,;vr])"),
    Step("X {said that it} bought Y", "X(vr?i)(?=[bhv])"),
    Step("no link {was found} between X and Y", f"w(b?v)p{_MODIFIERS}Xc{_MODIFIERS}Y"),
    Step("X is made {by Acme and} by Y", f"v([pt]{_ITEM},?c)[pt]{_MODIFIERS}Y", aside=True),
    Step("X{, Bob and Carl} founded Y", f"X((?:,{_ITEM})*,?c{_ITEM})(?=[bhvgptr,])", aside=True, names_only=True),
    Step("X{, Bob} and Y", f"X((?:,{_ITEM})+,?|,)c{_MODIFIERS}Y", aside=True),
    Step("X{, Bavaria}, Y", f"X({_WIDER}+)(?=,Y|,?[pt]Y)", aside=True),
    Step("X {in Bavaria} in Y", f"X((?:p[EN]+{_WIDER}*,?)+|,)pY"),
    Step("X{, a chemist,} founded Y", "X(,[^XY;]+?,)(?=[bhv])", aside=True),
    Step("X {of Acme} founded Y", f"X({_WIDER}(?=[bh])|[op][EN]+(?=[bhv]))", aside=True),
    Step("X founded {Acme, Beta and} Y", f"(?:[vgpot]|Xs?w)({_ITEMS}+){_MODIFIERS}[XY]", aside=True, names_only=True),
    Step("X is a {singer and} Y", f"X,?r?b({_ITEMS}*{_ITEM},?c){_MODIFIERS}Y(?![bhv])"),
    Step("X, a {keen young} chemist at Y", "(?<=[bvgpot,(sc])((?:[wENT]s?)+)(?=u?w(?!w))"),
    Step("X married the {young actress} Y", "(?:[bvgpotc,]|Xs?w)((?:[wuENT]s?)+)[XY]"),
    Step("X {left school and} founded Y", "X(?:,r|r)?([bvg](?:[^XY;r,]|,(?!v))*?c)(?=[bhvg])", aside=True),
    Step("X {left school,} founded Y and retired", "X(b?v[^XY;r,]*,)(?=v[^;r]*Y[^;r]*cv)", aside=True),
    Step("X, {head of Acme and} founder of Y", f"X{_IS_A}(u?w(?:[po]{_NOUN})*(?:,c?|c))(?=u?w[potc,v])"),
    Step("X {is a song by Bob} released in Y", f"X({_IS_A}u?w(?:,?r|(?:p{_NOUN}{_WIDER}*)*,?))(?=b?[vg]|h)"),
    Step("X was founded {in Ulm} by Y", f"X[,(]?r?b?[vg]((?:[pt][EN]+{_WIDER}*,?)+)[pt]Y"),
    Step("X, professor {of law} at Y", f"X{_IS_A}u?w((?:[po]{_NOUN}{_WIDER}*,?)+)pY"),
    Step("X{, who} founded Y", r"X(,?r(?=[bhvg])|\(r?(?=b?[vg])|,(?=[bvg]))"),
    Step("X {was} born in Y", "(b(?=[bvg]))"),
    Step("X's founder{,} Y", "w(,)Y"),
)
_COMPILED = [(step, re.compile(step.pattern)) for step in STEPS]


class Reduction(NamedTuple):
    """`core` has the positions that are left and `kinds` their kinds. A skip leads over what was set aside."""

    core: tuple[int, ...]
    kinds: str
    skips: dict[int, list[int]]
    asides: frozenset[int]


@lru_cache(maxsize=4096)
def reduce(kinds: str, timed: bool) -> Reduction:
    """`timed` says that X or Y is a date or a number."""
    core = list(range(len(kinds)))
    skips: dict[int, list[int]] = {}
    asides: set[int] = set()
    for step, pattern in _COMPILED:
        while not (timed and step.names_only) and (found := pattern.search(kinds)):
            start, end = found.span(1)
            skips.setdefault(core[start], []).append(core[end - 1] + 1)
            if step.aside:
                asides.update(range(core[start - 1] + 1 if start else 0, core[end - 1] + 1))
            del core[start:end]
            kinds = kinds[:start] + kinds[end:]
    return Reduction(tuple(core), kinds, skips, frozenset(asides))
