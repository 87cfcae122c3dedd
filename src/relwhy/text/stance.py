"""Whether a sentence asserts, denies or hedges what it says of one pair."""

import re
from collections.abc import Collection, Iterator

from relwhy.records import Mention, Stance
from relwhy.text import lexicon
from relwhy.text.links import Link, link_of
from relwhy.text.stems import stem, stems

_DENYING_VERBS, _HEDGING_VERBS = stems(lexicon.DENYING_VERBS), stems(lexicon.HEDGING_VERBS)
_DENYING_FRAMES, _HEDGING_FRAMES = stems(lexicon.DENYING_FRAMES), stems(lexicon.HEDGING_FRAMES)

_PAIR_AS_SUBJECT = re.compile(r"(?:^|[;r])[^;rbvh]*(?:XcY|w[op]X[cpt]Y)([ankhb]*[bvhw]|[bvh]n)")
_BARE_PAIR = re.compile(r"(?<!w[op])X[wuEN]*,?c[wuEN]*Y(?![ankbvh])")


def stance_of(mention: Mention) -> Stance:
    link = link_of(mention)
    return "asserted" if link is None else stance_in(link)


def stance_in(link: Link, spoken: Collection[int] = ()) -> Stance:
    """`spoken` are the tokens that a rule's own phrase holds: "X plans to buy Y" is asserted of those who plan to."""
    scope = [*_between(link), *_around(link)]
    cues = [_cue(link, at) for at in scope if at not in spoken and at not in link.reduced.asides]
    if "open" in cues:
        return "hedged"
    if "denied" in cues:
        return "denied"
    return "hedged" if "hedged" in cues else "asserted"


def _between(link: Link) -> range:
    """Y's own clause, from the last "but" on."""
    x, y = link.kinds.index("X"), link.kinds.index("Y")
    breaks = (at for at in range(y - 1, x, -1) if link.kinds[at] == ";" or link.tokens[at].word == "but")
    return range(next(breaks, x), y)


def _around(link: Link) -> Iterator[int]:
    """The words before and after the pair that govern its link."""
    kinds = link.kinds
    x, y = kinds.index("X"), kinds.index("Y")
    if _is_presupposed(link):
        return
    start = max(kinds.rfind(";", 0, x), 0)
    before = [at for at in range(start, x) if at not in link.reduced.asides]
    comma = max((place for place, at in enumerate(before) if kinds[at] == "," and kinds[at - 1] != "a"), default=0)
    yield from before[comma:]

    end = kinds.find(";", y) % (len(kinds) + 1)
    if end < len(kinds) and link.tokens[end].word in ("?", "if", "unless"):
        yield end
    if subject := _PAIR_AS_SUBJECT.search(kinds):
        yield from range(*subject.span(1))
    elif any(link.tokens[at].word == "that" for at in before):
        yield from (at for at in range(y, end) if re.search("b[an]*$", kinds[y:at]))  # "Reports that ... are false"
    elif verb := re.search("X,?[rp]+Y([ankhb]*)", kinds):
        yield from range(*verb.span(1))


def _is_presupposed(link: Link) -> bool:
    kinds, reduced = link.kinds, link.reduced.kinds
    x, y = kinds.index("X"), kinds.index("Y")
    if ";" in kinds[x:y] or re.search("X,?[rp]+Y[ankhbv]", kinds):
        return ";" in kinds[x:y]
    if "XpY" in reduced:
        return link.tokens[y - 1].word == "in" and not link.timed and not re.search("w[op]X", reduced)
    said = "".join(kinds[at] for at in range(x, y + 1) if at not in link.reduced.asides)
    return bool(re.match(r"X(?:,(?!c)|[(sor\-]|[wuN]*Y)", said) or _BARE_PAIR.search(kinds))


def _cue(link: Link, at: int) -> str | None:
    word, kind = link.tokens[at].word, link.kinds[at]
    outside = not link.kinds.index("X") < at < link.kinds.index("Y")
    if word in lexicon.OPEN and kind in "h;":
        return "open"
    if (word in lexicon.DENYING and kind in "nc") or (kind == "k" and stem(word) in _DENYING_VERBS):
        return "denied"
    if word == "would" and link.tokens[at + 1 :] and link.tokens[at + 1].word in ("later", "eventually", "go", "then"):
        return None
    if (word in lexicon.HEDGING and kind in "ha") or (kind == "k" and stem(word) in _HEDGING_VERBS):
        return "hedged"
    if outside and kind in "wvga":
        return "denied" if stem(word) in _DENYING_FRAMES else "hedged" if stem(word) in _HEDGING_FRAMES else None
    return None
