"""JSON records one at a time, whether they stand one to a line, in an array, or in arrays under keys."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from relwhy.errors import InputError
from relwhy.formats.skipped import UnreadableError
from relwhy.formats.source import FENCE, MAX_RECORD, NOT_UTF8, TOO_LONG, UNDECODED, Source

Shape = TypeVar("Shape")
Records = Iterator[tuple[int, dict[str, Any]]]

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_JSON = re.compile(r'\{\s*["}]|\[\s*(\{|\]\s*$)')
_SPREAD = re.compile(r"\[|\{[^\r\n]*(?<=[{[,:])[ \t]*[\r\n]")
_ARRAY_OF_RECORDS = re.compile(r"\[\s*[][{]|\{[ \t]*[\r\n]")
_SPACE = re.compile(rf"\s*(?:{FENCE.pattern})?")
_CHUNK = 1 << 16


def is_json(source: Source) -> bool:
    return source.suffix in JSON_SUFFIXES or bool(_JSON.match(source.head))


def json_records(source: Source) -> Records:
    """Each object with the line on which it starts. A string is a text, and a list of three is a known fact."""
    spread = (_ARRAY_OF_RECORDS if source.suffix in JSON_SUFFIXES[1:] else _SPREAD).match(source.head)
    for line, value in Scanner(source).values() if spread else _json_lines(source):
        match value:
            case dict():
                yield line, value
            case str():
                yield line, {"text": value}
            case [subject, relation, object_]:
                yield line, {"subject": subject, "relation": relation, "object": object_}
            case _:
                source.bad(line, 'A record must be a JSON object, such as {"text": ...}.')


def shaped(record: object, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(record, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{error}. Correct that field.") from None


def _json_lines(source: Source) -> Iterator[tuple[int, Any]]:
    for line, text in source.filled_lines():
        if FENCE.fullmatch(text):
            continue
        try:
            value = json.loads(text)
        except (ValueError, RecursionError) as error:
            source.bad(line, _not_json(error) + " Write one whole object on each line.")
        else:
            yield line, _mended(value, text)


def _mended(value: Any, written: str) -> Any:
    """Half of an emoji, as left by a program that cut a text short, becomes one replacement character."""
    if "\\ud" not in written and "\\uD" not in written:
        return value
    return json.loads(UNDECODED.sub("\ufffd", json.dumps(value, ensure_ascii=False)))


def _not_json(error: Exception) -> str:
    cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "it is too deep or too large"
    return f"This is not valid JSON ({cause})."


class Scanner:
    """Walks JSON that is too long to load, holding one value at a time."""

    def __init__(self, source: Source) -> None:
        self.source, self.line = source, 1
        self._buffer, self._at = "", 0
        self._decode = json.JSONDecoder().raw_decode

    def values(self) -> Iterator[tuple[int, Any]]:
        while sign := self._next_sign():
            yield from self._array() if sign == "[" else [self._value()]

    def grouped(self) -> Iterator[tuple[int, tuple[str, Any]]]:
        """The items of {"key": [item, ...], ...}, each with its key."""
        for _ in self._members("{", "}"):
            _, key = self._value()
            self._take(":")
            for line, item in self._array():
                yield line, (key, item)

    def _array(self) -> Iterator[tuple[int, Any]]:
        return (self._value() for _ in self._members("[", "]"))

    def _members(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        while self._next_sign() != closing:
            yield
            if self._next_sign() != closing:
                self._take(",")
        self._take(closing)

    def _value(self) -> tuple[int, Any]:
        self._next_sign()
        line = self.line
        while True:
            try:
                value, end = self._decode(self._buffer, self._at)
            except (ValueError, RecursionError) as error:
                full = len(self._buffer) - self._at > MAX_RECORD
                at = getattr(error, "pos", self._at)
                cut_short = at > len(self._buffer) - 20 or "Unterminated" in str(error)
                if cut_short and full:
                    raise self._error(f"This record is {TOO_LONG}") from None
                if not (cut_short and self._fill()):
                    self._advance(at)
                    raise self._error(_not_json(error) + " Correct it there.") from None
            else:
                written = self._buffer[self._at : end]
                if not written.isascii() and UNDECODED.search(written):
                    raise self._error(NOT_UTF8)
                self._advance(end)
                return line, _mended(value, written)

    def _take(self, sign: str) -> None:
        if (found := self._next_sign()) != sign:
            raise self._error(f"This is not valid JSON: {sign!r} belongs before {found or 'the end'!r}. Correct it.")
        self._at += 1

    def _next_sign(self) -> str:
        while True:
            space = _SPACE.match(self._buffer, self._at)
            self._advance(space.end() if space else self._at)
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def _advance(self, end: int) -> None:
        self.line += self._buffer.count("\n", self._at, end)
        self._at = end

    def _fill(self) -> bool:
        more = self.source.text.read(max(_CHUNK, len(self._buffer) - self._at))
        if more:
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _error(self, problem: str) -> UnreadableError:
        return UnreadableError(f"{self.source.name}, line {self.line}: {problem}")
