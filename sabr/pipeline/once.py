"""Computing a thing once, however many threads ask for it."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class Once:
    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._values:
                self._values[key] = compute()
            return self._values[key]


class once_property(Generic[Value]):
    """A `cached_property` for which threads wait, by object. The object has a `Once` called `_once`."""

    def __init__(self, method: Callable[[Any], Value]) -> None:
        self._method, self.__doc__ = method, method.__doc__

    def __get__(self, owner: Any, kind: type | None = None) -> Value:
        return owner._once(self._method, lambda: self._method(owner))
