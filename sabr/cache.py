"""Remembering the layers' results by the content of their inputs, in memory and in diskcache.

Values are npz bytes, with tables as Parquet inside them, and never pickles.
The cache is disposable: whatever is wrong with it is a miss.
"""

import dataclasses
import io
import shutil
import sqlite3
import threading
import typing
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache, lru_cache, partial
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import diskcache
import numpy as np
import pandas as pd
from cachetools import LRUCache
from threadpoolctl import ThreadpoolController
from xxhash import xxh3_128

from sabr.home import cache_folder

DISK_LIMIT = 2 * 2**30
# One model's steps on 600,000 rows, which a new as-of date then need not read from disk.
MEMORY_LIMIT = 160 * 2**20
LAYOUT_ONLY = {"ui", "commands", "dashboard"}

Result = TypeVar("Result")
_field_types = cache(typing.get_type_hints)


@cache
def model_version() -> str:
    """A digest of the code that computes, so that no change to it can meet a stale result."""
    package, digest = Path(__file__).parent, xxh3_128()
    for source in sorted(package.rglob("*.py")):
        if source.relative_to(package).parts[0] not in LAYOUT_ONLY:
            digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


class BytesOnly(diskcache.Disk):
    """Refuses to unpickle, so that a planted entry cannot run code."""

    def fetch(self, mode: int, filename: str, value: object, read: bool) -> object:
        return None if mode == diskcache.core.MODE_PICKLE else super().fetch(mode, filename, value, read)


class ContentCache:
    """A `Memo`. Threads that want the same missing result wait for one computation."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._disk: diskcache.Cache | None = None
        self._memory: LRUCache = LRUCache(MEMORY_LIMIT, getsizeof=lambda entry: entry[1])
        self._key_locks: WeakValueDictionary[str, Any] = WeakValueDictionary()
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return "ContentCache"  # It is an argument of cached calls, and must not change their keys.

    def __call__(self, function: Callable[..., Result], /, *arguments: object, **unkeyed: object) -> Result:
        """Keyword arguments, such as a progress callback, must not affect the result."""
        key = content_key(model_version(), function, *arguments)
        with self._lock:
            key_lock = self._key_locks.setdefault(key, threading.Lock())
        with key_lock:
            with self._lock:
                entry = self._memory.get(key)
            if entry is None:
                entry = self._read(key, _field_types(function)["return"])
                entry = entry or self._compute(key, partial(function, *arguments, **unkeyed))
                with self._lock, suppress(ValueError):  # Raised for a value over the whole limit.
                    self._memory[key] = entry
            return entry[0]

    def _read(self, key: str, kind: type) -> tuple[Any, int] | None:
        with self._surviving_damage(), suppress(ValueError, KeyError, EOFError, zipfile.BadZipFile):
            if isinstance(packed := self._open().get(key), bytes):
                return _unpack(kind, np.load(io.BytesIO(packed)), "result"), len(packed)
        return None

    def _compute(self, key: str, function: Callable[[], Any]) -> tuple[Any, int]:
        with one_blas_thread():
            result = function()
        np.savez(buffer := io.BytesIO(), allow_pickle=False, **dict(_arrays(result, "result")))
        buffer.seek(0)
        with self._surviving_damage():
            self._open().set(key, buffer, read=True)  # Given bytes, diskcache would write them line by line.
        return result, buffer.getbuffer().nbytes

    def _open(self) -> diskcache.Cache:
        if self._disk is None:
            self._disk = diskcache.Cache(
                self._folder, disk=BytesOnly, size_limit=DISK_LIMIT, sqlite_synchronous=0
            )
        return self._disk

    @contextmanager
    def _surviving_damage(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, diskcache.Timeout):
            self._disk = None
            shutil.rmtree(self._folder, ignore_errors=True)


def one_blas_thread() -> AbstractContextManager:
    """The matrices are small, and BLAS threads only get in each other's way."""
    return _thread_pools().limit(limits=1)


def shared_cache() -> ContentCache:
    return _cache_in(cache_folder() / "layers")


_cache_in = lru_cache(maxsize=1)(ContentCache)
_thread_pools = cache(ThreadpoolController)


def content_key(*values: object) -> str:
    digest = xxh3_128()
    pending = list(values)
    while pending:
        value = pending.pop()
        if isinstance(value, np.ndarray):
            digest.update(f"{value.dtype.str}{value.shape}".encode())
            digest.update(np.ascontiguousarray(value).ravel().view(np.uint8).data)
        elif isinstance(value, np.generic):  # Read back from the cache, it is a plain number.
            pending.append(value.item())
        elif isinstance(value, FunctionType):
            pending.append(f"{value.__module__}.{value.__qualname__}")
        elif dataclasses.is_dataclass(value):
            pending.append(tuple(getattr(value, field.name) for field in dataclasses.fields(value)))
        elif isinstance(value, tuple | list):
            pending += [*value, f"{len(value)} items"]
        else:
            digest.update(f"{value!r};".encode())
    return digest.hexdigest()


def _arrays(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    if dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _arrays(getattr(value, field.name), f"{name}.{field.name}")
    elif isinstance(value, pd.DataFrame):
        yield name, np.frombuffer(value.to_parquet(), np.uint8)
    else:
        yield name, value


def _unpack(kind: Any, arrays: Any, name: str) -> Any:
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        fields = _field_types(kind).items()
        return kind(**{field: _unpack(inner, arrays, f"{name}.{field}") for field, inner in fields})
    array = arrays[name]
    if kind is pd.DataFrame:
        return pd.read_parquet(io.BytesIO(array.tobytes()))
    return array if array.ndim else array.item()
