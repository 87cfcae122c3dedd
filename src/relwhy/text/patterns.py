"""The patterns of a mention: short phrases, from the words that link its pair, that recur across sentences."""

import re
from collections.abc import Iterable, Iterator, Sequence

from relwhy.records import Mention, Span
from relwhy.text.links import Link, link_of
from relwhy.text.phrases import GAP, spell, swap

Pattern = tuple[int | str, ...]  # positions among a link's tokens, and words of our own

_WORD = "(?:u?w|[vgz])"
_PREDICATE = rf"(?:{_WORD}|h)[pot]{{0,2}}"
_LEAD = "(?:,?r?b|[,(])?"

# Each shape is matched against the kinds of the reduced sentence. Its template lists the groups to be spelled.
# The first shape that fits gives all its patterns.
_SHAPES = [
    (re.compile(shape), [template.split() for template in templates])
    for shape, *templates in [
        (r"^([vg][pt]|u?w[ot])(X)(?:,[EN]+)*;(Y)", "3 , 1 2"),  # Born in X, Y
        (r"(X),?r(Y)(v[pt]?(?=[;,]|$)|v(?=[pt]))", "2 3 1"),  # X, which Y founded
        (r"(X)(,?[rp]+)(Y)([vg])", "1 2 3 4"),  # X, for which Y worked
        (r"(X[b,]Ys)w*(u?w)", "1 2"),  # X is Y's son
        (r"(X[b,]Y)[wEN]*(w)", "1 2", "1 ..."),  # X is a Y singer
        (r"(X\(Y-)T", "1 ..."),  # X (Y - 1852)
        (r"(w[op]XcY)", "1"),  # interaction of X and Y
        (r"(XcY)(v|bu?w)", "1 2"),  # X and Y married
        (r"(w[op]|[vg][pt]?)(X[pt]Y)", "1 2", "2"),  # appointed X as Y
        (r"(?:^|;)(pX);[^;Y]*?([vg][pot]?Y)", "1 , ... 2"),  # In X, Ada founded Y
        (r"(X[^;YENT]{1,4}Ys)w*(u?w)", "1 2"),  # X married Y's son
        (r"(X[^;YENT]{0,3}Y|Xz{1,12}Y)", "1"),
        (rf"(X[^;YENT]{{0,3}}?)({_PREDICATE}Y)", "1 2", "X ... 2"),
        (r"(X\()T+(-Y)", "1 ... 2"),  # X (1815 - Y)
        # The last words belong to someone else: X married Z, son of Y.
        (rf"(X{_LEAD}{_PREDICATE})[^;Y]*?[EN](,?r?b?{_PREDICATE}Y)", "1 ... 2"),
        (rf"(X{_LEAD}{_PREDICATE})[^;Y]*?({_PREDICATE}Y)", "1 ... 2", "X ... 2"),
        (rf"(X{_LEAD}{_PREDICATE})[^;Y]*?([pot]?Y)", "1 ... 2", "1 ... Y"),
        (rf"X[^Y]*(?<![EN])(?<![EN][,b])({_PREDICATE}Y)", "X ... 1"),
    ]
]
_ROLE = re.compile(r"(m[wNa]*)?(?<![wu])w*?(u?w),?Y")
_CONJUNCT = re.compile(r"([wv]),?c[awN]*$")


def patterns_of(
    mention: Mention, rationales: Iterable[Sequence[Span]] = (), path: Sequence[Span] = ()
) -> tuple[str, ...]:
    """The main pattern comes first. `path` has the words of a dependency path between the two entities."""
    link = link_of(mention)
    if link is None:
        return ()
    chosen = [*(_through(link, spans) for spans in (mention.rationale or (), *rationales, path) if spans)]
    found = [*chosen[: bool(mention.rationale)], *patterns_in(link), *chosen]
    return tuple(dict.fromkeys(phrase_of(link, pattern) for pattern in found if pattern))


def patterns_in(link: Link) -> Iterator[Pattern]:
    core, kinds = link.reduced.core, link.reduced.kinds
    shaped: list[Pattern] = []
    for shape, templates in _SHAPES:
        if found := shape.search(kinds):
            groups = {str(group): core[slice(*found.span(group))] for group in range(1, shape.groups + 1)}
            groups |= {"X": (link.kinds.index("X"),), "Y": (link.kinds.index("Y"),)}
            shaped = [tuple(part for name in template for part in groups.get(name, (name,))) for template in templates]
            break
    yield from shaped
    if shaped and GAP not in shaped[0]:
        yield from _variants(link, shaped[0])
    yield from _role(link, shaped[0] if shaped else ())


def phrase_of(link: Link, pattern: Pattern) -> str:
    words = [part if isinstance(part, str) else link.tokens[part].word or _name(link.kinds[part]) for part in pattern]
    kinds = "".join(part[0] if isinstance(part, str) else link.kinds[part] for part in pattern)
    if lead := re.match(r"[XY](,?r?b)(?=u?w)|[XY](,)(?=[vg])", kinds):
        words[1 : lead.end()] = [","] if lead[1] else []
    phrase = spell("is" if word in ("are", "was", "were", "be", "been") else word for word in words)
    return swap(phrase) if link.backward else phrase


def _name(kind: str) -> str:
    return kind if kind in "XY" else GAP


def _variants(link: Link, pattern: Pattern) -> Iterator[Pattern]:
    """Beside "X, scientist at Y", "X, cognitive scientist at Y"; beside "X directed Y", the "X wrote Y" of "wrote and"."""
    for place, at in enumerate(pattern):
        if isinstance(at, str) or link.kinds[at] not in "wv" or at - 1 in pattern:
            continue
        if link.kinds[at] == "w" and link.kinds[at - 1 : at] in ("w", "N") and link.tokens[at - 1].word != "of":
            yield (*pattern[:place], at - 1, *pattern[place:])
        if (conjunct := _CONJUNCT.search(link.kinds, 0, at)) and conjunct[1] == link.kinds[at]:
            if re.fullmatch("[^pot]*" if conjunct[1] == "v" else "[^potvg]*", link.kinds[link.kinds.index("X") : at]):
                yield (*pattern[:place], conjunct.start(), *pattern[place + 1 :])


def _role(link: Link, main: Pattern) -> Iterator[Pattern]:
    """What the sentence calls Y, where the main pattern passed over it: "X ... director Y", "X's wife Y"."""
    x, y = link.kinds.index("X"), link.kinds.index("Y")
    role = _ROLE.search(link.kinds, max(x + 1, y - 8), y + 1)
    if role is None or link.tokens[role.end(2) - 1].word == "of" or link.timed:
        return
    noun = range(*role.span(2))
    if role[1] and "E" not in link.kinds[x : role.start()] and not re.search("[vgpot]", link.kinds[max(x - 1, 0) : x]):
        yield (x, "'s", *noun, y)
    elif noun[-1] not in main and ";" not in link.kinds[x:y]:
        yield (x, GAP, *noun, y)


def _through(link: Link, spans: Sequence[Span]) -> Pattern:
    """The pattern that the given words make with the pair, completed by the prepositions that follow them."""
    kinds, core = link.kinds, link.reduced.core
    words = {
        at
        for at, token in enumerate(link.tokens)
        if token.word
        and kinds[at] not in "ankh"
        and any(span.start < token.end and token.start < span.end for span in spans)
    }
    if not words:
        return ()
    pattern: list[int | str] = []
    for at in sorted(words | {kinds.index("X"), kinds.index("Y")}):
        passed = [place for place in core if pattern and int(pattern[-1]) < place < at]
        joining = re.fullmatch(r"[,(]?r?b?[potcs]{0,2}", "".join(kinds[place] for place in passed))
        pattern += [*passed, at] if joining else [GAP, at]
    return tuple(pattern)
