"""Phrases with two variables, such as "X, founder of Y": how one is spelled, compared and found in a sentence."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from relwhy.errors import InputError
from relwhy.text.kinds import IDEOGRAPH
from relwhy.text.lexicon import HEDGING, OPEN
from relwhy.text.links import Link
from relwhy.text.stems import stem
from relwhy.text.tokens import tokenise

GAP = "..."

_VARIABLE = re.compile(rf"(?<![^\W{IDEOGRAPH}])[XY](?![^\W{IDEOGRAPH}])")
_TIGHT = re.compile(rf" (?=[,;:)]|'s\b)|(?<=\() |(?<=[{IDEOGRAPH}]) (?=[{IDEOGRAPH}])")
# What a phrase means as well without: the "is" of "X is the founder of Y", the ", who was" of "X, who was born in Y".
_IDLE = re.compile(r"[,(]?r(?=[bhvg])|b(?=[an]*[wuvgkNT])|h(?=[anh]*[bvgk])|[,(](?=[an]*[wuvgNT])|(?<=w),|m|\)")
_PASSABLE = re.compile(r"[b,(](?![XY])|r(?=[abhvgnk])")


def spell(words: Iterable[str]) -> str:
    phrase = _TIGHT.sub("", " ".join(words))
    return phrase + ")" * (phrase.count("(") - phrase.count(")"))


def swap(phrase: str) -> str:
    """The same phrase of the opposite pair."""
    return _VARIABLE.sub(lambda variable: "Y" if variable[0] == "X" else "X", phrase)


def variables_in(phrase: str) -> list[re.Match[str]]:
    return list(_VARIABLE.finditer(phrase))


@lru_cache(maxsize=100_000)
def phrase_key(phrase: str) -> str:
    """The same for phrases that differ only in inflection, articles, letter case or a form of "to be"."""
    return " ".join(Phrase.parse(phrase).stems)


@dataclass(frozen=True, slots=True)
class Phrase:
    """The stems to be found, in order, among them X, Y and gaps."""

    stems: tuple[str, ...]

    @classmethod
    def parse(cls, phrase: str) -> "Phrase":
        phrase = phrase.replace("…", GAP)
        variables = variables_in(phrase)
        if sorted(variable[0] for variable in variables) != ["X", "Y"]:
            raise InputError(f'The phrase "{phrase}" must hold X once and Y once, as in "X was born in Y".')
        tokens, kinds = tokenise(phrase.lower(), tuple((*variable.span(), "E") for variable in variables))
        idle = {at for match in _IDLE.finditer(kinds) for at in range(*match.span())}
        idle -= {at for at, token in enumerate(tokens) if token.word in HEDGING | OPEN}
        names = iter(variable[0] for variable in variables)
        kept = [token.word for at, token in enumerate(tokens) if at not in idle and token.word != "."]
        return cls(tuple(stem(word) if word else next(names) for word in kept))

    @property
    def backward(self) -> bool:
        return self.stems.index("Y") < self.stems.index("X")

    def find(self, link: Link) -> tuple[int, ...] | None:
        """The tokens that spell the phrase, with its earlier variable on the earlier entity."""
        kinds, skips = link.kinds, link.reduced.skips
        words = [stem(token.word) if token.word else kind for token, kind in zip(link.tokens, kinds, strict=True)]
        wanted = [{"X": "Y", "Y": "X"}.get(word, word) for word in self.stems] if self.backward else self.stems
        if link.cut_off and wanted[0] == "X" and wanted[1] != GAP:
            return None
        starts = [at for at in range(link.x + 1) if wanted[0] in (words[at], GAP)]
        attempts: list[tuple[int, int, tuple[int, ...]]] = [(0, at, ()) for at in starts]
        tried = set()
        while attempts:
            done, at, used = attempts.pop()
            if done == len(wanted) and kinds[at - 1 : at + 1] != "Ys":  # "X married Y's son" is not "X married Y".
                return used
            if done == len(wanted) or (done, at) in tried:
                continue
            tried.add((done, at))
            if wanted[done] == GAP:
                attempts += [(done, at + 1, used)] if kinds[at : at + 1] not in ("X", "Y", "") else []
                attempts.append((done + 1, at, used))
                continue
            attempts += [(done, end, used) for end in skips.get(at, ())]
            if _PASSABLE.match(kinds, at):
                attempts.append((done, at + 1, used))
            if words[at : at + 1] == [wanted[done]]:
                attempts.append((done + 1, at + 1, (*used, at)))
        return None
