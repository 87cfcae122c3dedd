"""What is worked out about a large table is kept on disk, so that the next process need not read every sentence."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from hashlib import blake2b
from math import prod
from pathlib import Path
from typing import Any, Protocol, TypeVar, get_type_hints

import msgspec
import numpy as np
from numpy.typing import NDArray

from relwhy.errors import InputError
from relwhy.files import writing

Value = TypeVar("Value")

MAPPED = 1 << 20  # Bytes. A larger file is read only where it is used, and holds a file descriptor for that.
_ALIGNMENT = 64


@dataclass(frozen=True)
class Shelf:
    """A folder with a file for each value. It only saves time, so it is no error if one cannot be read or written."""

    folder: Path | None = None

    def get(self, name: str, make: Callable[[], Value], kind: Any) -> Value:
        """`kind` is the value's type: one that msgspec can decode, with arrays anywhere in it."""
        if self.folder is None:
            return make()
        path = self.folder / _digest(name)
        with suppress(OSError, ValueError, msgspec.DecodeError):
            value: Value = _read(path, kind)
            return value
        value = make()
        with suppress(OSError, InputError), writing(path, overwrite=True) as draft:
            _write(draft, value)
        return value

    def within(self, key: Callable[[], object]) -> "Shelf":
        """A shelf for what depends on more than the table."""
        return Shelf(self.folder and self.folder / _digest(key()))


class _HasShelf(Protocol):
    @property
    def shelf(self) -> Shelf: ...


Owner = TypeVar("Owner", bound=_HasShelf)


def kept(method: Callable[[Owner], Value]) -> "cached_property[Value]":
    """A cached property that is also kept on its owner's shelf. Its arrays may be read-only."""

    @wraps(method)
    def get(owner: Owner) -> Value:
        return owner.shelf.get(method.__qualname__, lambda: method(owner), get_type_hints(method)["return"])

    return cached_property(get)


def _digest(value: object) -> str:
    return blake2b(msgspec.msgpack.encode(value, enc_hook=np.ndarray.tobytes), digest_size=8).hexdigest()


def _write(path: Path, value: object) -> None:
    """The arrays, then the value with each array's place instead of it, and last where that begins."""
    with path.open("wb") as file:

        def place(array: NDArray[Any]) -> tuple[str, tuple[int, ...], int]:
            file.write(bytes(-file.tell() % _ALIGNMENT))
            start = file.tell()
            file.write(np.ascontiguousarray(array).data)
            return array.dtype.str, array.shape, start

        rest = msgspec.msgpack.encode(value, enc_hook=place)
        file.write(rest + file.tell().to_bytes(8))


def _read(path: Path, kind: Any) -> Any:
    data = np.memmap(path, mode="r").data if path.stat().st_size > MAPPED else memoryview(path.read_bytes())

    def array(_: type, place: tuple[str, list[int], int]) -> NDArray[Any]:
        dtype, shape, start = place
        return np.frombuffer(data, dtype, prod(shape), start).reshape(shape)

    return msgspec.msgpack.decode(data[int.from_bytes(data[-8:]) : -8], type=kind, dec_hook=array)
