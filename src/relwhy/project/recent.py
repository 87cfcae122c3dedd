"""A small cache that threads share."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """The last few values. Each is made once, and a thread that wants a ready one never waits."""

    def __init__(self, size: int) -> None:
        self._size, self._making = size, threading.Lock()
        self._values: dict[Hashable, Value] = {}

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if (value := self._values.get(key)) is not None:
            return value
        with self._making:
            if key not in self._values:
                self._values = dict([*self._values.items(), (key, make())][-self._size :])
            return self._values[key]
