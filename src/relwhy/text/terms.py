"""Finding the names of a term list in text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from relwhy.formats import Term
from relwhy.records import Entity, Span
from relwhy.text.lexicon import KINDS
from relwhy.text.stems import fold
from relwhy.text.words import split_words

Words = tuple[str, ...]

_RUSSIAN_CASE = re.compile("(?<=[а-яё]{3})(?:[аеиуыьюя]|[еоы][йм]|ого|ому|ая|ую)$")  # Москва, в Москве


class TermFinder:
    """The longest name wins. Letter case matters only for what could be a plain word: WHO, US, Will."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self._terms: dict[Words, list[tuple[str, Term]]] = defaultdict(list)
        self._beginnings: set[Words] = set()
        for term in terms:
            for name in (term.name, *term.aliases):
                words = tuple(_folded(word.text) for word in split_words(name))
                self._terms[words].append((name, term))
                self._beginnings.update(words[:length] for length in range(1, len(words)))

    def tag(self, texts: Sequence[str]) -> list[tuple[Entity, ...]]:
        return [tuple(self._find(text)) for text in texts]

    def _find(self, text: str) -> Iterator[Entity]:
        words = split_words(text)
        folded = tuple(_folded(word.text) for word in words)
        position = 0
        for first, word in enumerate(words):
            if word.start >= position and (found := list(self._starting_at(first, text, words, folded))):
                yield found[-1]
                position = found[-1].end

    def _starting_at(self, first: int, text: str, words: list[Span], folded: Words) -> Iterator[Entity]:
        for last in range(first, len(words)):
            start, end, seen = words[first].start, words[last].end, folded[first : last + 1]
            if terms := self._named(seen, text[start:end]):
                types = {term.type for term in terms}
                # An alias of several terms stays unidentified, for its document to settle.
                identities = {term.id or term.name for term in terms}
                yield Entity(start, end, text[start:end], _only(types), _only(identities))
            if seen not in self._beginnings:
                return

    def _named(self, words: Words, written: str) -> list[Term]:
        if words in self._terms:
            return [term for name, term in self._terms[words] if name == written or not _needs_its_case(name)]
        singulars = ((*words[:-1], words[-1].removesuffix(ending)) for ending in ("s", "es") if len(words[-1]) > 4)
        listed = [entry for singular in singulars for entry in self._terms.get(singular, ())]
        return [term for name, term in listed if written[0].islower() or name[0].islower() or name.isupper()]


def _folded(word: str) -> str:
    return _RUSSIAN_CASE.sub("", fold(word))


def _needs_its_case(name: str) -> bool:
    return name.isascii() and ((len(name) <= 4 and (name.isupper() or len(name) <= 2)) or name.lower() in KINDS)


def _only(values: Iterable[str | None]) -> str | None:
    first, *others = values
    return None if others else first
