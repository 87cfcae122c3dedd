"""Whom "he" or "she" stands for, where the text leaves little doubt."""

import re
from collections.abc import Iterator, Sequence

from relwhy.records import Entity
from relwhy.text.names import is_person
from relwhy.text.sentences import Sentence

_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he)\b(?![-+])")
_OPENING = re.compile(r"\W*(?:[^\"“]*,\s+|(?:[A-Z][\w.]*\s+)*)")  # In 1840, Ada; Countess Ada
_QUOTES = re.compile('["“”]')


def pronouns_in(sentences: Sequence[Sentence]) -> Iterator[Entity]:
    """A sentence that has "he" or "she" for its first person goes on about the last one who was a sentence's subject.

    That holds if no one else was named since, or if the same pronoun has stood for that person before.
    """
    topic, alone, words = None, False, dict[str, str]()
    for sentence in sentences:
        people = [entity for entity in sentence.entities if is_person(entity)]
        pronoun = _PRONOUN.search(sentence.text, 0, people[0].start if people else len(sentence.text))
        if pronoun and topic and _is_plain(pronoun, sentence):
            word = pronoun[0].lower()
            if words.get(topic.identity, word if alone else None) == word:
                words[topic.identity] = word
                start = sentence.start + pronoun.start()
                yield Entity(start, start + len(word), pronoun[0], topic.type, topic.identity)
            else:
                topic = None
        elif people:
            if _OPENING.fullmatch(sentence.text, 0, people[0].start):
                topic, alone = people[0], True
            elif not topic or people[0].identity != topic.identity:
                alone = False
        else:
            alone = False
        alone = alone and all(topic and person.identity == topic.identity for person in people)


def _is_plain(pronoun: re.Match[str], sentence: Sentence) -> bool:
    """Not within quotation marks, nor part of a name."""
    quoted = len(_QUOTES.findall(sentence.text, 0, pronoun.start())) % 2
    return not quoted and not any(entity.start <= pronoun.start() < entity.end for entity in sentence.entities)
