"""Words that deny or hedge only in a certain place: "due to buy Y", but not "due to Y".

A place is a regular expression over kinds of word (see kinds.py), in which @ is the word itself.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from relwhy.records import Stance
from relwhy.text.links import Link
from relwhy.text.stems import RECENT_WORDS

_TO_Y = "(?:[wuENTsmpot]|,?c(?=[wEN]*Y))*Y"  # with no further verb or clause on the way
_SAID_OF_X = "X[^;Y]*"
_TO_DO = f"t(?:v|bv){_TO_Y}"

_IDIOMS: tuple[tuple[str, Stance, str, str], ...] = (
    ("X is unaffected by Y", "denied", "unaffected unaltered unchanged unrelated", f"{_SAID_OF_X}@[pt]{_TO_Y}"),
    ("X lacks activity against Y", "denied", "lack lacks lacked", f"Xa?@w+p{_TO_Y}"),
    ("X left without marrying Y", "denied", "without against", f"{_SAID_OF_X}@a?g{_TO_Y}"),
    ("X ruled out buying Y", "denied", "ruled rules", f"{_SAID_OF_X}@p(?:g|w[po]){_TO_Y}"),
    ("X was wrongly said to own Y", "denied", "wrongly falsely mistakenly erroneously", f"X[bh]*@[vkgpt]+{_TO_Y}"),
    ("X was neither born nor raised in Y", "denied", "nor", f"{_SAID_OF_X}@[hv]*{_TO_Y}"),
    ("It was not X who founded Y", "denied", "not", "ib@Xr"),
    ("There is no record of X living in Y", "denied", "no", f"@w+oXg{_TO_Y}"),
    ("X并非出生于Y", "denied", "非", "Xz?@z+Y"),
    ("X is going to buy Y", "hedged", "going due looking keen ready", f"{_SAID_OF_X}ba?@{_TO_DO}"),
    ("X is to buy Y; X to buy Y", "hedged", "to", f"(?:(?:^|;)[wN]*X|Xb)@(?:v|bv){_TO_Y}"),
    ("X offered $3 billion to buy Y", "hedged", "offered offers bid bids", f"{_SAID_OF_X}@[wENT]+{_TO_DO}"),
    ("They urged X to buy Y", "hedged", "urge urges urged expect expects want wants wanted", f"@X{_TO_DO}"),
    ("X is close to buying Y", "hedged", "close interested accused suspected", f"{_SAID_OF_X}@[pot]a?g{_TO_Y}"),
    ("X's bid for Y", "hedged", "bid intention", f"{_SAID_OF_X}@(?:p|t[wv]){_TO_Y}"),
    ("X is mulling a takeover of Y", "hedged", "planning mulling exploring weighing considering", f"Xba?@w[op]{_TO_Y}"),
    ("X and Y are in merger talks", "hedged", "talks", "XcYbpw*@"),
    ("X was likely born in Y", "hedged", "likely almost nearly", f"X[bh]*@v{_TO_Y}"),
    ("X was born in Y, allegedly", "hedged", "allegedly reportedly supposedly", "X[^;]*[bv][^;]*Y,?@(?:;|$)"),
    ("According to legend, X founded Y", "hedged", "legend rumour rumor unconfirmed", "gt@w?[,;][wN]*X|Y,gt@"),
    ("Some believe X founded Y", "hedged", "believe believes think thinks suppose suspect", "@X[bhv]"),
    ("Had X married Y", "hedged", "had", "^@X"),
    ("X可能创立了Y", "hedged", "可 计 拟 将", "Xz?@z+Y"),
    ("X планирует купить Y", "hedged", "планирует намерен намерена может хочет возможно якобы", "X[^;Y]*@[^;Y]*Y"),
)


@lru_cache(maxsize=RECENT_WORDS)
def _idioms_of(word: str) -> list[tuple[Stance, re.Pattern[str]]]:
    return [(stance, re.compile(place)) for _, stance, words, place in _IDIOMS if word in words.split()]


def idioms_in(link: Link) -> Iterator[tuple[int, Stance]]:
    for at, token in enumerate(link.tokens):
        for stance, place in _idioms_of(token.word):
            if place.search(f"{link.kinds[:at]}@{link.kinds[at + 1 :]}"):
                yield at, stance
