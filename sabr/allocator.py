"""Hints about memory. Those to glibc's allocator do nothing on other systems."""

import ctypes
import gc
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def return_freed_memory() -> None:
    """What a thread has freed is otherwise kept for that thread, which triples a busy server's memory."""
    _call("malloc_trim", 0)


def favour_speed() -> None:
    """For a command that has loaded its libraries and soon ends.

    Collecting their objects, now and at exit, takes a tenth of its time. So does asking the system anew
    for each large array.
    """
    gc.freeze()
    for option, value in {_M_MMAP_THRESHOLD: 2**25, _M_TRIM_THRESHOLD: 2**30, _M_ARENA_MAX: 1}.items():
        _call("mallopt", option, value)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
