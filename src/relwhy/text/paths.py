"""Dependency paths as phrases: those of the nyt2013 tuples, and those that a spaCy pipeline finds."""

import re
from typing import TYPE_CHECKING

from relwhy.errors import InputError
from relwhy.records import Span
from relwhy.text.lexicon import IRREGULAR_VERBS, VERBS
from relwhy.text.phrases import spell, swap

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

MAX_PATH = 4  # words; a longer path, or one through another name, hardly ever recurs

_PATH = re.compile(r"path#\w+\|(?P<up>(?:<-[^|]*?)??)(?P<down>(?:->[^|]*)?)\|\w+(?P<inverse>:INV)?")
_BEFORE_HEAD = ("nsubj", "nsubjpass", "csubj", "nn", "amod", "poss", "advmod", "num")
_VERB_SIGNS = {"dobj", "iobj", "nsubjpass", "csubj", "xcomp", "ccomp"}
_CLAUSES = ("relcl", "acl")  # "X is a chemist who founded Y" passes over the chemist.
_NOUN_SIGNS = {"poss", "nn", "amod", "appos"}


def path_phrase(path: str) -> str:
    """ "path#appos|->appos->founder->prep->of->pobj->|pobj" reads "X, founder of Y"."""
    parts = _PATH.fullmatch(path)
    if parts is None or not (parts["up"] or parts["down"]):
        raise InputError(f"{path!r} is not a dependency path like path#nsubj|<-nsubj<-buy->dobj->|dobj.")
    # Both chains alternate labels and words, from the top word down to an entity.
    up = [*(parts["up"].split("<-")[:0:-1] or [""]), "X"]
    down = [*parts["down"].split("->")[1:-1], "Y"]
    if not parts["up"]:
        words = _read("X", "", [down])
    elif not parts["down"]:
        words = _read("Y", "", [up[1:]])
    else:
        words = _read(up[0], "", [up[1:], down])
    return swap(spell(words)) if parts["inverse"] else spell(words)


def _read(word: str, label: str, chains: list[list[str]]) -> list[str]:
    """A word, with the chain of dependents on either side of it."""
    labels, dependents = {chain[0] for chain in chains}, {chain[1] for chain in chains}
    verb = _is_verb(word, label, labels, dependents)
    passive = label == "partmod" or "nsubjpass" in labels or ("by" in dependents and "nsubj" not in labels)
    passive |= word == "bear" and "dobj" not in labels
    words = [_past(word, passive) if verb else word]
    before: list[str] = []
    for edge, dependent, *rest in chains:
        phrase = _read(dependent, edge, [rest] if len(rest) > 1 else [])
        if (edge, dependent) == ("appos", "X") and len(chains) == 2:
            before += ["X", ","]
        elif edge in _BEFORE_HEAD:
            copula = [","] if edge == "nsubj" and not verb else []
            before += [*phrase, *(["'s"] if edge == "poss" else copula)]
        else:
            is_clause = edge == "rcmod" and phrase[0] not in (dependent, "X", "Y")
            apart = edge in ("appos", "dep", "rcmod") and not is_clause
            words += [*([","] if apart else ["and"] if edge == "conj" else []), *phrase]
    return before + words


def _is_verb(word: str, label: str, labels: set[str], dependents: set[str]) -> bool:
    if word in ("X", "Y") or label in ("appos", "pobj", "dobj", "prep", "nn", "poss", "nsubj"):
        return False
    if label == "partmod" or labels & _VERB_SIGNS:
        return True
    return not labels & _NOUN_SIGNS and "of" not in dependents and (word in VERBS or word in ("be", "have"))


def _past(verb: str, passive: bool) -> str:
    if verb in IRREGULAR_VERBS:
        return IRREGULAR_VERBS[verb][-1 if passive else 0]
    if verb in ("be", "have") or verb.endswith(("ed", "ing")):
        return {"be": "is", "have": "has"}.get(verb, verb)
    if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]|.*(?:fer|mit)", verb):
        return f"{verb}{verb[-1]}ed"
    return re.sub("(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"


def path_words(parsed: "Doc", first: Span, second: Span) -> tuple[Span, ...]:
    """The words on the path between two entities, less those of lists. Empty if they share no clause."""
    spans = [parsed.char_span(entity.start, entity.end, alignment_mode="expand") for entity in (first, second)]
    if not (spans[0] and spans[1]):
        return ()
    one, other = ([span.root, *span.root.ancestors] for span in spans if span)
    top = next((token for token in one if token in other), None)
    if top is None:
        return ()
    branches = [chain[: chain.index(top) + 1] for chain in (one, other)]
    climbed = [token for branch in branches for token in branch[:-1]]
    is_subject = any(token.dep_.startswith("nsubj") for token in climbed)
    if any(_starts_clause(token, is_subject) for token in climbed):
        return ()
    passed = {
        token.head
        for token in climbed
        if token.dep_ == "conj" or (token.head.dep_ == "attr" and token.dep_ in _CLAUSES)
    }
    words = sorted({token for branch in branches for token in branch[1:] if token.lemma_ != "be"} - passed)
    if len(words) > MAX_PATH or any(word.pos_ == "PROPN" for word in words):
        return ()
    return tuple(Span(word.idx, word.idx + len(word), word.text) for word in words)


def _starts_clause(token: "Token", shares_subject: bool) -> bool:
    """A further verb says something of the pair only if one of the two is its subject."""
    if token.dep_ not in ("advcl", "ccomp") and (token.dep_, token.pos_) not in (("conj", "VERB"), ("conj", "AUX")):
        return False
    return not shares_subject or any(child.dep_.startswith("nsubj") for child in token.children)
