"""Trimming what taggers leave on a name: punctuation, emoji, a possessive, a stray "of"."""

from dataclasses import replace

import regex

from relwhy.records import Entity
from relwhy.text.kinds import kind_of
from relwhy.text.lexicon import KINDS

_NAMES = ("PER", "ORG", "LOC", "MISC")  # Other types may hold signs and small words: "-5 °C", "in air".
_SMALL = "|".join(word for word, kind in KINDS.items() if kind in "dotpcrb" and word.isalpha())
_SIGN = r"""[\s,;:"“”‘«»&|*–—/\p{So}\p{Sk}\p{Cf}\uFE0F-]"""
_BEFORE = regex.compile(rf"(?:{_SIGN}|[)\].](?!\w)|[(\[](?!.*[)\]])|(?:and|or|of|by|in|at|to|from)\s)*", regex.DOTALL)
_AFTER = regex.compile(rf"(?r)(?:{_SIGN}|[(\[]|(?<![(\[].*)[)\]]|(?<=\s)(?:{_SMALL}))*", regex.DOTALL)
_ABBREVIATION = regex.compile(r"(?:\b(?:\p{Lu}|Inc|Corp|Ltd|Co|Jr|Sr|Bros)|\.\w+)\.$")
_GOES_ON = regex.compile(r"\s*[,;)\p{Ll}]")  # Yahoo! bought
_NEXT_WORD = regex.compile(r"\s+(\w+)")
_FOOTNOTE = regex.compile(r"\[\^?[\d,–\s-]{1,12}\]")


def trimmed(entity: Entity, text: str) -> Entity | None:
    """None if no name is left. An entity that has an id comes from the user's own list, and stays as it is."""
    if entity.id:
        return entity
    name = entity.text.strip()
    if entity.type in _NAMES:
        if not _GOES_ON.match(text, entity.end) and not _ABBREVIATION.search(name):
            name = name.rstrip(".!?")
        if (owned := _NEXT_WORD.match(text, entity.end)) and kind_of(owned[1].lower(), owned[1][0].isupper()) in "wNTg":
            name = regex.sub("['’]s$", "", name)  # Ada's son, but McDonald's bought
        name = _AFTER.sub("", _BEFORE.sub("", name, 1), 1)
        if not any(map(str.isalnum, name)) or (KINDS.get(name.lower(), "w") in "dotpcri" and not name.isupper()):
            return None
    start = text.index(name, entity.start)
    if not name or (entity.type in ("NUM", "TIME") and _in_footnote(start, text)):
        return None
    return replace(entity, start=start, end=start + len(name), text=name)


def _in_footnote(at: int, text: str) -> bool:
    marks = _FOOTNOTE.finditer(text, max(at - 14, 0), at + 14)
    return any(mark.start() <= at < mark.end() and not regex.search(r"\d{4}", mark[0]) for mark in marks)
