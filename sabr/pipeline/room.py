"""Bounding the memory of a server whose visitors each want ratings of their own, such as another date's."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

# A page is waited for this long at most.
PATIENCE_SECONDS = 20


@dataclass
class _Resident:
    share: float
    release: Callable[[], None]
    user: threading.Thread = field(default_factory=threading.current_thread)
    used: float = field(default_factory=time.monotonic)

    @property
    def is_mine(self) -> bool:
        return self.user is threading.current_thread()

    @property
    def is_busy(self) -> bool:
        """Every page runs in a thread that ends with it."""
        return not self.is_mine and self.user.is_alive() and time.monotonic() - self.used < PATIENCE_SECONDS


class Room:
    """Those in it may hold large arrays. A newcomer replaces the longest unused, or waits until it can."""

    def __init__(self) -> None:
        self._residents: dict[Hashable, _Resident] = {}  # the longest unused first
        self._lock = threading.Lock()

    def enter(self, key: Hashable, share: float, release: Callable[[], None]) -> None:
        """`share` is of the whole room, and `release` frees the arrays again."""
        while True:
            with self._lock:
                if self._residents.pop(key, None) or self._make_room(share):
                    self._residents[key] = _Resident(share, release)
                    return
            time.sleep(0.05)

    def _make_room(self, share: float) -> bool:
        # A page may compare two sets of ratings, so the one that it used last does not count.
        mine = [key for key, resident in self._residents.items() if resident.is_mine]
        counted = {key: resident for key, resident in self._residents.items() if key not in mine[-1:]}
        excess = share + sum(resident.share for resident in counted.values()) - 1
        for key, resident in counted.items():
            if excess > 0 and not resident.is_busy:
                self._residents.pop(key).release()
                excess -= resident.share
        return excess <= 1e-9
