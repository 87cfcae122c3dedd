"""A sentence as words with one letter each for their kind, so that its grammar can be read by regular expressions.

E entity     N other name   T time or number   w noun, adjective or unknown   u modifier that is never dropped
v verb       g -ing verb    b be               h auxiliary                    k "plans to", "failed to" and the like
p preposition   o of   t to   c and, or, but   r who, which, that   s 's      z Chinese or Japanese character
a adverb     n negation     i pronoun          m his, her, its                d article
, ( ) - as written          ; between clauses
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from relwhy.text import lexicon
from relwhy.text.markdown import prose
from relwhy.text.stems import fold, stem, stems

IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"(?:[^\W{IDEOGRAPH}]|[\u0300-\u036f])+"
_WORD = re.compile(
    rf"co(?: ?- ?|(?=found))|[a-z]+(?=n['’]t\b)|n['’]t\b|['’]s\b|as well as\b|such as\b"
    r"|one of(?= (?:the|its|his|her|their)\b)|went on(?= to\b)"
    rf"|{_LETTERS}(?:(?:[.]|(?<=\d),(?=\d{{3}})|-|(?<=[a-z]) - (?=[a-z])){_LETTERS})*|\.\.\.|--|\S",
    re.IGNORECASE,
)
_SPELLINGS = {
    "n't": "not",
    "wo": "will",
    "ca": "can",
    "co": "co-",
    "aswellas": "and",
    "suchas": "like",
    "oneof": "a",
    "—": ",",
    "--": ",",
    "wenton": "went on",
}
_VERBS = stems(lexicon.VERBS)
_CONTROL_VERBS = stems(lexicon.DENYING_VERBS | lexicon.HEDGING_VERBS | lexicon.PLAIN_VERBS | {"went on"})

_ASIDE = r"(?:\([^()]{0,40}\)|,[^,;p][^,;]{0,20},)"
_CLAUSE = re.compile(rf"[wumENT]{{0,6}}(?:[ENi]{_ASIDE}?[ank]*[bhv]|w[an]*(?:[bh]|v(?![pt])))")


class Token(NamedTuple):
    start: int
    end: int
    word: str


class Tokens(NamedTuple):
    tokens: tuple[Token, ...]
    kinds: str


@lru_cache(maxsize=256)
def tokenise(text: str, entities: tuple[tuple[int, int, str], ...]) -> Tokens:
    """Each entity, given in order as start, end and kind, is one token. Articles and quotation marks are left out."""
    found = list(_split(prose(text), entities))
    tokens = [token for token, _ in found]
    kinds = [kind for _, kind in found] + [";", ";"]
    for at in range(len(tokens)):
        if kinds[at] in "wvgnN":
            _settle(at, tokens, kinds)
    kept = [at for at in range(len(tokens)) if kinds[at] != "d"]
    tokens = [tokens[at] for at in kept]
    return Tokens(tuple(tokens), _with_clauses("".join(kinds[at] for at in kept), tokens))


def _split(text: str, entities: tuple[tuple[int, int, str], ...]) -> Iterator[tuple[Token, str]]:
    position = 0
    for start, end, entity_kind in (*entities, (len(text), len(text), "")):
        for match in _WORD.finditer(text, position, start):
            word, kind = _classify(match[0], match.start() == 0)
            if word == "'" and position == match.start() > 0 and text[position - 1] == "s":
                word, kind = "'s", "s"
            if kind and not (word == "." and text[match.end() : match.end() + 3].strip()):
                yield Token(*match.span(), word), kind
        if entity_kind:
            yield Token(start, end, ""), entity_kind
        position = end


@lru_cache(maxsize=100_000)
def _classify(written: str, opens_sentence: bool) -> tuple[str, str]:
    """The folded word and its likeliest kind, which is empty for a sign that says nothing."""
    word = fold("".join(written.split()))
    word = _SPELLINGS.get(word, word)
    named = written[0].isupper() and not opens_sentence
    if word in lexicon.KINDS and not (named and lexicon.KINDS[word] in "hwa"):
        return word, lexicon.KINDS[word]
    if word[0].isdigit() or (named and word in ("march", "may")):
        return word, "T"
    if not word[0].isalpha():
        return word, "…" if word == "..." else ""
    if word in lexicon.BOUND_MODIFIERS:
        return word, "u"
    return word, "N" if named else _by_ending(word)


def _by_ending(word: str) -> str:
    if word in lexicon.PAST_FORMS or word.endswith("ed"):
        return "v"
    if re.match(f"[{IDEOGRAPH}]", word):
        return "z"
    return "g" if word.endswith("ing") else "a" if word.endswith("ly") else "w"


def _settle(at: int, tokens: list[Token], kinds: list[str]) -> None:
    """Correct a word's kind by its neighbours."""
    word, kind, after = tokens[at].word, kinds[at], kinds[at + 1]
    previous = next((place for place in range(at - 1, -1, -1) if kinds[place] not in "an"), None)
    before, word_before = (";", "") if previous is None else (kinds[previous], tokens[previous].word)
    bare = before == "k" or (before == "h" and stem(word_before) != "have")

    if kind == "n":
        if at + 1 < len(tokens) and (tokens[at + 1].word in lexicon.NOT_NEGATING or (word, after) == ("no", "T")):
            kinds[at] = "a"
    elif (
        after == "o" and word in lexicon.PLACE_NOUNS and re.search("[pot]d[wNE]*$", "".join(kinds[max(at - 5, 0) : at]))
    ):
        kinds[at : at + 2] = "ww"
    elif kind == "N":
        kinds[at] = "w" if after == "o" else kind
    elif stem(word) in _CONTROL_VERBS and (after == "g" or (after == "t" and kinds[at + 2] in "wvbha")):
        kinds[at : at + 2] = "kk" if after == "t" else "kg"
    elif bare or ((kind == "w" or before == "t") and _is_verb(word, before, after)) or (word, before) == ("found", "t"):
        kinds[at] = "v"
        if word == "found":
            tokens[at] = tokens[at]._replace(word="founded")
    elif before in "dms" or (kind == "v" and before in "pot" and after in "wNE") or (kind, after) == ("g", "o"):
        kinds[at] = "w"


def _is_verb(word: str, before: str, after: str) -> bool:
    """Whether a word with no telling ending is a verb in the present."""
    if (
        before in "ir"
        or (before == "t" and word in lexicon.VERBS and after in "ENdm")
        or (before in "ENw)" and after in "dm")
    ):
        return True
    if before in "ENc)" and word.endswith("s") and after in "ENdm":
        return True
    return (
        before in "ENwc)t,"
        and stem(word) in _VERBS
        and after not in "obhv,;"
        and (before not in "w," or word[-1] == "s")
    )


def _with_clauses(kinds: str, tokens: list[Token]) -> str:
    """Mark each comma, conjunction and "after" at which a new subject starts a clause of its own."""
    marked = list(kinds)
    start = 0
    for joint in re.finditer("[,cp;r]", kinds):
        at, kind = joint.start(), joint[0]
        if kind in ";r":
            start = at
        elif _CLAUSE.match(kinds, at + 1) and _ends_clause(kinds[max(start, at - 60) : at], kind, tokens[at].word):
            marked[at], start = ";", at
    return "".join(marked)


def _ends_clause(clause: str, kind: str, word: str) -> bool:
    if kind == "p":
        return word in ("after", "before", "until", "since")
    if kind == ",":
        return bool(re.search("^[;awg]?[pov]|[bv]", clause))
    return bool(re.search("[bv][^,]*,?$|^[^;pv].*[bv].*[EN],[EN]+,?$", clause))
