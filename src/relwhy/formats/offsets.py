"""Checking that offsets fit their text, and telling how they were counted when they do not."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from relwhy.errors import InputError
from relwhy.records import Span

_UNBROKEN = re.compile(r"\S+")
_TOKEN = re.compile(r'[^\s.,;:!?"()](?:\S*[^\s.,;:!?"()])?|\S')
_RULE = "Count characters from 0, and leave the end exclusive."


def same_name(found: str, name: str) -> bool:
    return found == name or _squeezed(found) == _squeezed(name)


def _squeezed(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    found = text[start:end]
    return end - len(found.lstrip()), start + len(found.rstrip())


def checked(text: str, start: int, end: int, name: str | None, role: str) -> str:
    """The text between two offsets, which must hold something, and must hold `name` if one is given."""
    found = text[start:end]
    if not 0 <= start < end <= len(text):
        problem = f"do not fit a text of {len(text)} characters"
    elif name and not same_name(found, name):
        problem = f"cover {found[:80]!r}, not {name[:80]!r}"
    elif found.isspace():
        problem = "cover only white space"
    else:
        return found
    raise InputError(f"The {role}'s offsets {start}:{end} {problem}. {_cause(text, start, end, name)} {_RULE}")


def _cause(text: str, start: int, end: int, name: str | None) -> str:
    if not name:
        if start == end:
            return "The end is probably inclusive."
        return "They may count bytes, or belong to another text." if end > len(text) else "They may be token offsets."
    for cause, found in _readings(text, start, end):
        if same_name(found, name):
            return cause
    at = text.find(name)
    return f"That name stands at {at}:{at + len(name)}." if at >= 0 else "That name is not in the text."


def _readings(text: str, start: int, end: int) -> Iterator[tuple[str, str]]:
    yield "The end is probably inclusive.", text[start : end + 1]
    for tokens in (text.split(), re.findall(r"\w+|\S", text)):
        for last in (end, end + 1):
            yield "They are probably token offsets.", " ".join(tokens[start:last]).strip(".,;:!?")
    for encoding, width, unit in (("utf-16-le", 2, "UTF-16 units, as JavaScript does"), ("utf-8", 1, "bytes")):
        units = text.encode(encoding, "replace")[start * width : end * width]
        yield f"They probably count {unit}.", units.decode(encoding, "ignore")
    for last in (end - 1, end):
        yield "They probably count from 1.", text[start - 1 : last]


def located(text: str, name: str, role: str) -> tuple[int, int]:
    """The offsets of a name that stands in the text just once."""
    pattern = r"\s+".join(map(re.escape, name.split()))
    for form in (rf"(?<!\w){pattern}(?!\w)", rf"(?i)(?<!\w){pattern}(?!\w)", pattern):
        found = [match.span() for match in re.finditer(form, text)]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"The {role} {name!r} stands in the text {len(found)} times. Give its start and end.")
    raise InputError(f"The {role} {name!r} is not in the text. Spell it as the text does.")


def token_offsets(tokens: Sequence[str], start: int, end: int, name: str | None, role: str) -> tuple[int, int]:
    """Where a run of tokens stands once the tokens are joined by spaces."""
    found = " ".join(tokens[start:end])
    fits = 0 <= start < end <= len(tokens) and found.strip()
    if fits and (not name or same_name(found, name)):
        first = start + sum(map(len, tokens[:start]))
        return first + len(found) - len(found.lstrip()), first + len(found.rstrip())
    problem = f"cover {found[:80]!r}, not {name!r}" if fits else f"do not fit {len(tokens)} tokens"
    if start == end or (name and same_name(" ".join(tokens[start : end + 1]), name)):
        cause = "The end is probably inclusive. "
    elif end > len(tokens) or (name and same_name(" ".join(tokens)[start:end], name)):
        cause = "They probably count characters. "
    else:
        cause = ""
    raise InputError(f"The {role}'s token offsets {start}:{end} {problem}. {cause}Count tokens from 0.")


def tokenised(text: str, entities: Sequence[Span], breaks: Iterable[int] = ()) -> list[Span]:
    """The text parted at white space, at the entities' edges and, outside the entities, at punctuation."""
    inside = {at for entity in entities for at in range(entity.start, entity.end)}
    edges = sorted({0, len(text), *breaks, *(edge for entity in entities for edge in (entity.start, entity.end))})
    pieces = ((_UNBROKEN if start in inside else _TOKEN).finditer(text, start, end) for start, end in pairwise(edges))
    return [Span(*match.span(), match[0]) for piece in pieces for match in piece]


def covered(tokens: Sequence[Span], span: Span) -> list[int]:
    return [number for number, token in enumerate(tokens) if span.start <= token.start < span.end]
