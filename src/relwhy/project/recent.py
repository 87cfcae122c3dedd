"""A small cache that threads share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """The last few values that were wanted. A thread waits only for the value that it wants, which is made once."""

    def __init__(self, size: int) -> None:
        self._size, self._finding = size, threading.Lock()
        self._places: dict[Hashable, tuple[threading.Lock, list[Value]]] = {}

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._finding:
            making, made = self._places[key] = self._places.pop(key, (threading.Lock(), []))
            self._places = dict(list(self._places.items())[-self._size :])
        with making:
            if not made:
                made.append(make())
        return made[0]
