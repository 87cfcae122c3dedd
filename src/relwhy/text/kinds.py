"""One letter for each word's part in its sentence, so that grammar can be read by regular expressions.

E entity          w noun, adjective or unknown   v verb          p preposition    a adverb      d article
N other name      u "vice", "deputy"             g -ing verb     o of             n negation    i pronoun
T time, number    z Chinese or Japanese sign     b be            t to             s 's          m his, her, its
c and, or, but    r who, which, that             h auxiliary     k "plans to", "failed to"
; between clauses                                , ( ) - as written
"""

import re

from relwhy.text import lexicon
from relwhy.text.stems import stem, stems

IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff"

_VERBS = stems(lexicon.VERBS)
_CONTROL_VERBS = stems(lexicon.DENYING_VERBS | lexicon.HEDGING_VERBS | lexicon.PLAIN_VERBS | {"went on"})

_RUSSIAN_PAST = re.compile("[а-яё]+[аеиыя]л(?:[аио](?:сь)?|ся)?")
_GOVERNED = re.compile(r"[^p](?=g)|.(?:p?T+)?t(?=[wvbha])")  # denied buying; agreed on Monday to buy
_ASIDE = r"(?:\([^()]{0,40}\)|,[^,;p][^,;]{0,20},)"
_SUBJECT_AND_VERB = re.compile(rf"[wumENTs]{{0,6}}(?:[ENi]{_ASIDE}?[ank]*[bhv]|w[an]*(?:[bh]|v(?![ptc])))")


def kind_of(word: str, capitalised: bool) -> str:
    """The likeliest kind of a word alone. It is empty for a sign that says nothing."""
    if word in lexicon.KINDS and not (capitalised and lexicon.KINDS[word] in "hwa"):
        return lexicon.KINDS[word]
    if word[0].isdigit() or (capitalised and word in ("march", "may")):
        return "T"
    if not word[0].isalpha():
        return ""
    if capitalised:
        return "N"
    if word in lexicon.PAST_FORMS or word.endswith("ed") or _RUSSIAN_PAST.fullmatch(word):
        return "v"
    if re.match(f"[{IDEOGRAPH}]", word):
        return "z"
    return "g" if word.endswith("ing") else "a" if word.endswith("ly") else "w"


def in_context(words: list[str], likeliest: list[str]) -> list[str]:
    """Each word's kind, corrected by its neighbours."""
    kinds, words = [*likeliest, ";", ";"], [*words, ""]
    previous = -1  # the last word that was no adverb; at first, the padding
    for at in range(len(likeliest)):
        word, kind, after = words[at], kinds[at], kinds[at + 1]
        if kind == "n" and (words[at + 1] in lexicon.NOT_NEGATING or (word, after) == ("no", "T")):
            kinds[at] = "a"
        elif after == "o" and word in lexicon.PLACE_NOUNS and re.search("[pot]d[wNE]*$", "".join(kinds[:at][-5:])):
            kinds[at : at + 2] = "ww"
        elif kind == "N" and (after in "oE" or (after == "p" and words[previous] in ("a", "an", "is", "was"))):
            kinds[at] = "w"  # a title
        elif (
            kind in "wvgap" and stem(word) in _CONTROL_VERBS and (verb := _GOVERNED.match("".join(kinds[at : at + 6])))
        ):
            kinds[at] = kinds[at + verb.end() - 1] = "k"
        elif kind in "wvg":
            kinds[at] = _noun_or_verb(word, kind, words[previous], kinds[previous], after)
        if kinds[at] not in "an":
            previous = at
    return kinds[:-2]


def _noun_or_verb(word: str, kind: str, word_before: str, before: str, after: str) -> str:
    if kind != "g" and (before == "k" or (before == "h" and stem(word_before) != "have")):
        return "v"  # will acquire
    if before == "t" and word in lexicon.VERBS and after in "ENdm":
        return "v"  # to succeed Bob
    if kind == "w":
        return "v" if _is_present_verb(word, before, after) else "w"
    is_noun = before in "dms" or (kind == "v" and before in "pot" and after in "wNE") or (kind, after) == ("g", "o")
    return "w" if is_noun else kind  # an animated film, the founding of


def _is_present_verb(word: str, before: str, after: str) -> bool:
    if before in "ir" or (before in "ENw)" and after in "dm"):
        return True  # which binds; aspirin inhibits the
    if word.endswith("s") and before in "ENc)" and after in "ENdm":
        return True  # and activates Ras
    follows_subject = before in "ENc)t" or (before in "w," and word.endswith("s"))
    return follows_subject and stem(word) in _VERBS and after not in "obhv,;"


def with_clauses(words: list[str], kinds: str) -> str:
    """Mark each comma, conjunction and "after" at which a new subject starts a clause of its own."""
    marked = list(kinds)
    start = 0
    for joint in re.finditer("[,cp;r]", kinds):
        at = joint.start()
        if joint[0] in ";r":
            start = at
        elif _SUBJECT_AND_VERB.match(kinds, at + 1) and _ends(kinds[max(start, at - 60) : at], joint[0], words[at]):
            marked[at], start = ";", at
    return "".join(marked)


def _ends(clause: str, kind: str, word: str) -> bool:
    if kind == "p":
        return word in ("after", "before", "until", "since")
    if kind == ",":
        return bool(re.search("^[;awg]?[pov]|[bv]", clause))  # In 1990, Ada left
    return bool(re.search("[bv][^,]*,?$|^[^;pv].*[bv].*[EN],[EN]+,?$", clause))  # Ada ran Acme, Beta and Bob left
