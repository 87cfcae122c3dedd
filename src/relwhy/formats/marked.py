"""A sentence with its two entities marked as [mold] or <e1>mold</e1>."""

import re
from collections.abc import Sequence

from relwhy.errors import InputError
from relwhy.formats.offsets import trimmed
from relwhy.records import Entity, Mention

_TAG = re.compile(r"<(/?e[12])>", re.IGNORECASE)
_BRACKET = re.compile(r"([][])")
_NOT_AN_ENTITY = re.compile(r"\[([\W\d]*|sic|edit|citation needed)\]|\]\(")
_HOW = 'Mark two entities, as in "[headaches] from [mold]" or "<e1>headaches</e1> from <e2>mold</e2>".'


def is_marked(text: str, *, brackets: bool = True) -> bool:
    """Whether a text that might be prose is a marked sentence. Footnote numbers and editors' notes do not mark it."""
    paired = brackets and len(text) < 1000 and text.count("[") == text.count("]") == 2
    return bool(_TAG.search(text)) or (paired and not _NOT_AN_ENTITY.search(text))


def parse_marked(sentence: str) -> Mention:
    """The head is <e1>, or else the bracket that opens first. With tags, brackets are ordinary text."""
    tagged = _TAG.search(sentence)
    parts = (_TAG if tagged else _BRACKET).split(sentence)
    text, marks, at = "".join(parts[::2]), [], 0
    for before, mark in zip(parts[::2], parts[1::2], strict=False):
        at += len(before)
        marks.append((mark.lower(), at))
    head, tail = (_entity(text, *span) for span in (_tagged(marks) if tagged else _bracketed(marks)))
    return Mention(text, head, tail)


def write_marked(mention: Mention) -> str:
    """The text on one line, with tags around the pair."""
    head, tail = mention.head, mention.tail
    # At one offset, tags close before others open, and the longer entity goes outside.
    tags = [(head.start, 1, -head.end, 0, "<e1>"), (tail.start, 1, -tail.end, 1, "<e2>")]
    tags += [(head.end, 0, -head.start, 1, "</e1>"), (tail.end, 0, -tail.start, 0, "</e2>")]
    text = mention.text
    for at, *_, tag in sorted(tags, reverse=True):
        text = f"{text[:at]}{tag}{text[at:]}"
    return re.sub(r"[\t\r\n]", " ", text)


def _tagged(marks: Sequence[tuple[str, int]]) -> list[tuple[int, int]]:
    at = dict(marks)
    if len(marks) != 4 or len(at) != 4:
        raise InputError(f"The sentence needs each of <e1>, </e1>, <e2> and </e2> once. {_HOW}")
    return [(at["e1"], at["/e1"]), (at["e2"], at["/e2"])]


def _bracketed(marks: Sequence[tuple[str, int]]) -> list[tuple[int, int]]:
    signs, at = "".join(sign for sign, _ in marks), [at for _, at in marks]
    if signs == "[][]":
        return [(at[0], at[1]), (at[2], at[3])]
    if signs == "[[]]":
        return [(at[0], at[3]), (at[1], at[2])]
    if len(signs) > 4:
        raise InputError("The sentence has more than two pairs of brackets. Mark its entities with <e1> and <e2>.")
    raise InputError(f"The sentence does not mark two entities. {_HOW}")


def _entity(text: str, start: int, end: int) -> Entity:
    if not text[start:end].strip():
        raise InputError(f"A marked entity is empty. {_HOW}")
    start, end = trimmed(text, start, end)
    return Entity(start, end, text[start:end])
