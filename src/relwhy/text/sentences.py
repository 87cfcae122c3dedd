"""Sentences of plain text and Markdown, with the entities that each holds."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import sentencex

from relwhy.records import Document, Entity, Span

MAX_SENTENCE = 20_000  # characters; text that runs on for longer is cut at a space

_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_LINE = re.compile(
    r"[ \t>]*(?P<mark>#{1,6}\s+|[-*+•]\s+|\d{1,2}[.)]\s+|\||[-=*_]{3,}\s*$)?(?P<words>.*)\n?", re.MULTILINE
)
_UNFINISHED = re.compile(r"(?:[,&-]|\b(?:a|an|and|as|at|by|for|from|in|of|on|or|the|to|with))$")
_BREAK = re.compile(r"[\r\n][ \t>]*|[^\S ]|(?<=\d,\d)'+")  # The primes of 2,2'-bipyridine are no quotes.
_CYRILLIC = re.compile("[а-яА-Я]")
_FOOTNOTES = re.compile(r"(?:\[\^?[\d,–-]+\])+")
_PIECE = re.compile(rf"\S(?:.{{0,{MAX_SENTENCE - 2}}}\S(?!\S)|\S{{0,{MAX_SENTENCE - 1}}})", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Sentence(Span):
    """Its entities count from its own text; `positions` are their places in the document's list."""

    entities: tuple[Entity, ...] = ()
    positions: tuple[int, ...] = ()


def split_sentences(text: str) -> list[Span]:
    sentences = []
    for start, end in _blocks(re.sub("\r(?!\n)", "\n", text)):
        unwrapped = _BREAK.sub(lambda gap: " " * len(gap[0]), text[start:end])
        for bounds in pairwise([0, *_ends(unwrapped)]):
            for piece in _PIECE.finditer(unwrapped, *bounds):
                first, last = start + piece.start(), start + piece.end()
                sentences.append(Span(first, last, text[first:last]))
    return sentences


def sentences_of(document: Document) -> list[Sentence]:
    """The document's own sentences, or else the splitter's. A sentence never ends inside an entity."""
    entities = document.entities or ()
    spans = split_sentences(document.text) if document.sentences is None else document.sentences
    bounds: list[list[int]] = []
    for span in sorted([*spans, *entities], key=lambda span: (span.start, -span.end)):
        if bounds and span.start < bounds[-1][1]:
            bounds[-1][1] = max(bounds[-1][1], span.end)
        else:
            bounds.append([span.start, span.end])

    starts = [start for start, _ in bounds]
    held: list[list[int]] = [[] for _ in bounds]
    for position, entity in sorted(enumerate(entities), key=lambda item: (item[1].start, item[1].end)):
        held[bisect_right(starts, entity.start) - 1].append(position)
    return [
        Sentence(start, end, document.text[start:end], tuple(shift(entities[at], -start) for at in own), tuple(own))
        for (start, end), own in zip(bounds, held, strict=True)
    ]


def shift(entity: Entity, by: int) -> Entity:
    return replace(entity, start=entity.start + by, end=entity.end + by)


def copy_key(text: str) -> str:
    """The same for all copies of a sentence, however they are wrapped, quoted or capitalised."""
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", text).casefold()))


def _ends(block: str) -> Iterator[int]:
    """Footnote marks go with the sentence before them."""
    language = "ru" if 2 * len(_CYRILLIC.findall(block, 0, 200)) > len(block[:200]) else "en"
    for found in sentencex.get_sentence_boundaries(language, block):
        marks = _FOOTNOTES.match(block, found["end_index"])
        yield marks.end() if marks else found["end_index"]


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    """The stretches that no sentence crosses: paragraphs, headings, list items and table rows."""
    for paragraph in _PARAGRAPH.finditer(text):
        lines = [line for line in _LINE.finditer(text, *paragraph.span()) if line[0]]
        width = max(len(line[0]) for line in lines)
        start, listed = lines[0].start("words"), all(_is_headline(line["words"].strip()) for line in lines)
        for line, following in pairwise(lines):
            if listed or following["mark"] or _stands_alone(line, following, width):
                yield start, line.end()
                start = following.start("words")
        yield start, paragraph.end()


def _is_headline(words: str) -> bool:
    """Where every line of a paragraph is one, none was wrapped."""
    return words[:1].isupper() and words[-1].isalnum() and len(words.split()) > 2 and not _UNFINISHED.search(words)


def _stands_alone(line: re.Match[str], following: re.Match[str], width: int) -> bool:
    """A heading, marked or not: wrapping would not have left the line so short."""
    words = line["words"].strip()
    short = width >= 60 and len(words) < width / 2 and not _UNFINISHED.search(words)
    return (line["mark"] or "").startswith(("#", "|")) or (short and following["words"][:1].isupper())
