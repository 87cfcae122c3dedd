"""Whether a sentence asserts, denies or hedges what it says of one pair."""

import re
from collections.abc import Collection, Iterator

from relwhy.records import Mention, Stance
from relwhy.text import lexicon
from relwhy.text.idioms import idioms_in
from relwhy.text.links import Link, link_of
from relwhy.text.stems import stem, stems

_VERBS = dict.fromkeys(stems(lexicon.HEDGING_VERBS), "hedged") | dict.fromkeys(stems(lexicon.DENYING_VERBS), "denied")
_FRAMES = dict.fromkeys(stems(lexicon.HEDGING_FRAMES), "hedged") | dict.fromkeys(
    stems(lexicon.DENYING_FRAMES), "denied"
)

# Patterns over kinds of word; see kinds.py.
_NOUN_OF_PAIR = re.compile("w[op]X[cpt]Y|Xsw[op]Y")  # the interaction of X and Y
_PAIR_AS_SUBJECT = re.compile(r"(?:^|[;r])[^;rbvh]*(?:X[cpt]|Xs[wv]*w[op])[wEN]*Y([ankhb]*[bvhw]n?)")
_RELATIVE = re.compile("X,?p?rY([ankhb]*)v")  # X, which Y founded
# X founded Y; X and Y married
_CLAUSE = re.compile(r"(?:(?<![vgpot])X|X(?!v[pt]))(?:c[wEN]*Y[ank]*[bhv]|[ank]*[bhv][^;]*Y)")
_REPORTING = re.compile("v(?:pT+)?(?:w*r)?i")  # X denied reports that it
_NEW_PREDICATE = re.compile("ca?v")  # X did not stay and moved to Y
_LIST = re.compile("(?:[wENTXY]+,)*[wENTXY]+,?c[wENTXY]+")
_OBJECTS = re.compile("[vg][pt]?X[pt]Y")  # mixed X with Y


def stance_of(mention: Mention) -> Stance:
    link = link_of(mention)
    return "asserted" if link is None else stance_in(link)


def stance_in(link: Link, spoken: Collection[int] = ()) -> Stance:
    """`spoken` are the tokens that a rule's own phrase holds: "X plans to buy Y" is asserted of those who plan to."""
    cues = {cue for at, cue in (*_cues_between(link), *_cues_around(link), *idioms_in(link)) if at not in spoken}
    if "denied" in cues and "open" not in cues:
        return "denied"
    return "hedged" if cues - {None} else "asserted"


def _cues_between(link: Link) -> Iterator[tuple[int, str | None]]:
    """Those of Y's own clause, from its last "but" or further verb on."""
    kinds, words, x, y = link.kinds, [token.word for token in link.tokens], link.x, link.y
    start = next((at for at in range(y - 1, x, -1) if _starts_anew(link, at)), x)
    for at in range(start, y):
        if at not in link.reduced.asides or words[at + 2 : at + 3] == ["or"]:  # X did not write or direct Y
            yield at, _cue(link, at)
            if words[at] in lexicon.HEDGING_MODIFIERS and kinds[at : at + 2] == "ww":  # X's planned purchase of Y
                yield at, "hedged"
            if _REPORTING.match(kinds, at):
                yield at, _FRAMES.get(stem(words[at]))
    if kinds[:x].endswith((",n", "cn")) and start == x:  # Bob, not X, founded Y
        yield x - 1, "denied"
    if "respectively" in words[x:] and _is_crossed(kinds):
        yield words.index("respectively", x), "denied"


def _starts_anew(link: Link, at: int) -> bool:
    word = link.tokens[at].word
    return (
        link.kinds[at] == ";" or word in ("but", "но") or (word == "and" and bool(_NEW_PREDICATE.match(link.kinds, at)))
    )


def _is_crossed(kinds: str) -> bool:
    """Whether X and Y have different places in two lists of one length."""
    lists = [re.split(",c?|c", listed) for listed in _LIST.findall(kinds) if "X" in listed or "Y" in listed]
    if len(lists) != 2 or len(lists[0]) != len(lists[1]):
        return False
    return not any("X" in one and "Y" in other for one, other in zip(*lists, strict=True))


def _cues_around(link: Link) -> Iterator[tuple[int, str | None]]:
    """Those of the clause that holds the pair."""
    if _is_taken_for_granted(link):
        return
    kinds, words, x, y = link.kinds, [token.word for token in link.tokens], link.x, link.y
    before = [at for at in range(max(kinds.rfind(";", 0, x), 0), x) if at not in link.reduced.asides]
    comma = max((at for at in before if kinds[at] == "," and kinds[at - 1] != "a"), default=0)
    that = max((at for at in before if words[at] == "that"), default=-1)
    reach = x if _NOUN_OF_PAIR.search(link.reduced.kinds) else that
    for at in (at for at in before if at >= comma):
        frames = at < reach or (at == x - 1 and kinds[at] == "v")
        yield at, _cue(link, at) or (_FRAMES.get(stem(words[at])) if frames else None)
    if kinds[x - 2 : x] == "a;":  # Reportedly, X
        yield x - 2, _cue(link, x - 2)

    end = kinds.find(";", y)
    if end > 0 and words[end] in lexicon.OPEN:
        yield end, "open"
    if verb := _RELATIVE.search(kinds) or _PAIR_AS_SUBJECT.search(kinds):
        yield from ((at, _cue(link, at)) for at in range(*verb.span(1)))
    elif that >= 0 and (verdict := re.compile("[^;r]*?ba*([wv])(?:;|$)").match(kinds, y)):  # Stories that ... are false
        yield verdict.start(1), _FRAMES.get(stem(words[verdict.start(1)]))


def _is_taken_for_granted(link: Link) -> bool:
    """Whatever Bob never did to "X, the founder of Y" or to "X in Y", the link between the two holds."""
    said = "".join(kind for at, kind in enumerate(link.kinds) if at not in link.reduced.asides)
    if _OBJECTS.search(link.reduced.kinds):
        return link.tokens[link.y - 1].word == "in" and not link.timed
    return not (_CLAUSE.search(said) or _RELATIVE.search(said) or _NOUN_OF_PAIR.search(link.reduced.kinds))


def _cue(link: Link, at: int) -> str | None:
    word, kind = link.tokens[at].word, link.kinds[at]
    if kind == "k":
        return None if word == "considered" and link.kinds[at + 1] == "k" else _VERBS.get(stem(word))
    if kind in "nc" and word in lexicon.DENYING:
        delayed = word == "not" and any(token.word == "until" for token in link.tokens[link.y + 1 : link.y + 2])
        return None if delayed else "denied"  # X did not marry Y until 1835
    if kind not in "ha;":
        return None
    if link.kinds[at - 1 : at] == "m":
        return None  # her will
    told_afterwards = word == "would" and {token.word for token in link.tokens[at : at + 2]} & lexicon.AFTERWARDS
    return "open" if word in lexicon.OPEN else "hedged" if word in lexicon.HEDGING and not told_afterwards else None
