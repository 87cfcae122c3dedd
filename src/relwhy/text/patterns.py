"""The patterns of a mention: short phrases, from the words that link its pair, that recur across sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from relwhy.records import Mention, Span
from relwhy.text.links import Link, link_of
from relwhy.text.phrases import GAP, spell, swap

Pattern = tuple[int | str, ...]  # positions among a link's tokens, and words of our own

_PREDICATE = "(?:u?w[pot]{1,2}|[vg][pot]{0,2}|h)"
_FIRST = f"X(?:,?r?b|[,(])?{_PREDICATE}"

# Shapes over the kinds of a reduced sentence (see kinds.py), each with the patterns that it gives; a number
# stands for the words of that group. The first shape that fits is taken.
_SHAPES = [
    (re.compile(shape), [template.split() for template in templates])
    for shape, *templates in [
        (r"^p?([vg][pt]?|u?w[ot])(X)(?:,[EN]+)*;(Y)", "3 , 1 2"),  # Born in X, Y
        (r"(X),?r(Y)(v[pt]?(?=[;,]|$)|v(?=[pt]))", "2 3 1"),  # X, which Y founded
        (r"(X,?p?rY[vg])", "1"),  # X, for which Y worked
        (r"(?:^|[;r])(u?w[op]X)b(Y)(?![wsv])", "2 , 1"),  # The capital of X is Y
        (r"X[b,]Ysw*(u?w)", "X is Y 's 1"),  # X is Y's son
        (r"X[b,]Y[wgEN]*(w)", "X is a Y 1", "X is a Y ..."),  # X is a Y singer
        (r"(X\(Y-)T", "1 ..."),  # X (Y - 1852)
        (r"(X\()[^()Y]+(-Y)", "1 ... 2"),  # X (1815 - Y)
        (r"(w[op])(XcY)", "1 2", "2"),  # interaction of X and Y
        (r"(?:^|[;r])(XcY)(v|bu?w)", "1 2", "1"),  # X and Y married
        (r"(w[op]|[vg][pt]?)(X[pt]Y)", "1 2", "2"),  # appointed X as Y
        (r"(?:^|;)(pX);(Yv)", "1 , 2", "1 , Y"),  # In X, Y retired
        (r"(?:^|;)(pX)[;i][^;Y]*?([vg][pot]?Y)", "1 , ... 2", "1 , ... Y"),  # In X, Ada founded Y
        (r"(X[^;YENT]{0,3}[vgpot]Y)sw*(u?w)", "1 's 2"),  # X married Y's son
        (r"[vgpot]X,?c[bv][^Y]*Y",),  # Ada left X and joined Y: nothing is said of X.
        (r"(X[^;YENT]{0,2}Y|X(?:,?r?b|[,(])u?w[pot]Y|X[zT]{1,12}Y)", "1"),  # X, founder of Y
        (rf"(X[^;YENT]{{0,2}}?)({_PREDICATE}Y)", "1 2", "X ... 2"),  # X won gold at Y
        # The last words are said of someone else: X married Z, son of Y.
        (rf"({_FIRST})[^;Y]*?[EN](,?r?b?{_PREDICATE}Y)", "1 ... 2"),
        (rf"({_FIRST}(?<=[pot]))[^;Y]*?({_PREDICATE}Y|[pot]Y)", "1 ... 2", "X ... 2", "1 ... Y"),
        (rf"({_FIRST})[^;Y]*?({_PREDICATE}Y|[pot]Y)", "1 ... 2", "X ... 2"),  # X founded Acme in Y
        (rf"({_FIRST})[^;Y]*Y", "1 ... Y"),
        (rf"X[^;Y]*?(?<![ENu])(?<![EN][,b])({_PREDICATE}Y)", "X ... 1"),
        (rf"(?<![vgpot])X[^Y]*;i[^;ENY]*?({_PREDICATE}Y)", "X ... 1"),  # X left, and she founded Y
        (r"X[^;Y]*?([pot]Y)", "X ... 1"),
        (r"(X\()[^()Y]+Y", "1 ... Y"),
    ]
]
_ROLE = re.compile(r"(m[wNa]*?)?(u?w),?Y")
_OWNER = re.compile(r"(?<![vgpot])X(?:[^E]*|[^;r]*p)$")  # Whose "his" it is: the subject's, if no other is near.
_SINGULAR = re.compile(r"[a-z-]+(?<![^s]s)")
_MODIFIED = re.compile(r"X[^;]*Y[wN]*(w)")
_CONJUNCT = re.compile(r"([wv]),?c[awN]*$")


def patterns_of(
    mention: Mention, rationales: Iterable[Sequence[Span]] = (), path: Sequence[Span] = ()
) -> tuple[str, ...]:
    """The main pattern comes first. `path` has the words of a dependency path between the two entities."""
    link = link_of(mention)
    if link is None:
        return ()
    given = _through(link, _words(link, mention.rationale or ()))
    chosen = (_through(link, _on_the_way(link, _words(link, spans))) for spans in rationales)
    found = [given, *patterns_in(link), *chosen, _through(link, _words(link, path), gaps=False)]
    return tuple(dict.fromkeys(phrase_of(link, pattern) for pattern in found if pattern))


def patterns_in(link: Link) -> list[Pattern]:
    if link.cut_off:
        return []
    main, *others = _shaped(link) or [()]
    variants = _variants(link, main) if GAP not in main else ()
    return [pattern for pattern in (main, *others, *variants, *_roles(link, main)) if pattern]


def phrase_of(link: Link, pattern: Pattern) -> str:
    kinds = "".join(link.kinds[part] if isinstance(part, int) else part[0] for part in pattern)
    words = [_word(link, part) if isinstance(part, int) else part for part in pattern]
    if lead := re.match(r"[XY](?:(,?r?b)(?=u?[wN])|,(?=[vg]))", kinds):
        words[1 : lead.end()] = [","] if lead[1] else []
    phrase = spell(words)
    return swap(phrase) if link.backward else phrase


def _word(link: Link, at: int) -> str:
    kind = link.kinds[at]
    return kind if kind in "XY" else "is" if kind == "b" else link.tokens[at].word or GAP


def _shaped(link: Link) -> list[Pattern]:
    core = link.reduced.core
    for shape, templates in _SHAPES:
        if found := shape.search(link.reduced.kinds):
            groups = {str(group): core[slice(*found.span(group))] for group in range(1, shape.groups + 1)}
            return [tuple(part for name in template for part in groups.get(name, (name,))) for template in templates]
    return []


def _variants(link: Link, main: Pattern) -> Iterator[Pattern]:
    """With a modifier ("X, cognitive scientist at Y"), or with the other verb of "wrote and directed"."""
    kinds, x = link.kinds, link.x
    for place, at in enumerate(main):
        if isinstance(at, str) or at <= x or kinds[at] not in "wv" or at - 1 in main:
            continue
        if kinds[at] == "w" and kinds[at - 1] in "wN" and link.tokens[at - 1].word != "of":
            yield (*main[:place], at - 1, *main[place:])
        conjunct = _CONJUNCT.search(kinds, x, at)
        if conjunct and conjunct[1] == kinds[at] and not re.search("[potvg]", kinds[x : conjunct.start()]):
            yield (*main[:place], conjunct.start(), *main[place + 1 :])


def _roles(link: Link, main: Pattern) -> Iterator[Pattern]:
    """What the sentence calls Y, where the main pattern passed over it: "X's wife Y", "X ... director Y"."""
    kinds, x, y = link.kinds, link.x, link.y
    role = _ROLE.search(kinds, max(x + 1, y - 8), y + 1)
    if role and link.tokens[role.end(2) - 1].word != "of" and not link.timed:
        noun = range(*role.span(2))
        if role[1] and _OWNER.search(kinds, 0, role.start()):
            yield ("X", "'s", *noun, "Y")
        elif noun[-1] not in main and ";" not in kinds[x:y] and _SINGULAR.fullmatch(link.tokens[noun[-1]].word):
            yield ("X", GAP, *noun, "Y")
    if (modified := _MODIFIED.match(kinds, x)) and modified.start(1) not in main and y > x + 1:
        yield ("X", GAP, "Y", modified.start(1))


def _words(link: Link, spans: Sequence[Span]) -> set[int]:
    touched = (at for at, word in enumerate(link.tokens) for x in spans if x.start < word.end and word.start < x.end)
    return {at for at in touched if link.tokens[at].word[-1:].isalnum() and link.kinds[at] not in "ankmh"}


def _on_the_way(link: Link, words: set[int]) -> set[int]:
    """A reader may pick words from an aside too, which would give "X born is Y" for "X (born 1942) is Y"."""
    return {at for at in words - link.reduced.asides if at in link.reduced.core or link.kinds[at] not in "pot"}


def _through(link: Link, words: set[int], gaps: bool = True) -> Pattern:
    """The pattern that the given words make with the pair, with the small words that join them."""
    kinds = link.kinds
    if not words:
        return ()
    places = sorted(words | {link.x, link.y})
    pattern: list[int | str] = [places[0]]
    for previous, at in pairwise(places):
        passed = [place for place in link.reduced.core if previous < place < at]
        joined = re.fullmatch("[,(]?r?b?[potcs]{0,2}" if gaps else "[,s]|r?b", "".join(kinds[at] for at in passed))
        pattern += [*passed, at] if joined else [GAP, at] if gaps else [at]
    return tuple(pattern)
