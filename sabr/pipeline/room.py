"""Bounding the memory of a server whose visitors each want ratings of their own, such as another date's."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

# A page is waited for this long at most.
PATIENCE_SECONDS = 20


@dataclass
class _Resident:
    share: float
    release: Callable[[], None]
    user: threading.Thread
    used: float

    @property
    def busy(self) -> bool:
        """Every page runs in a thread that ends with it."""
        elsewhere = self.user is not threading.current_thread() and self.user.is_alive()
        return elsewhere and time.monotonic() - self.used < PATIENCE_SECONDS


class Room:
    """Those in it may hold large arrays. A newcomer replaces the longest unused, or waits until it can."""

    def __init__(self) -> None:
        self._residents: dict[Hashable, _Resident] = {}
        self._lock = threading.Lock()

    def enter(self, key: Hashable, share: float, release: Callable[[], None]) -> None:
        """`share` is of the whole room, and `release` frees the arrays again."""
        while True:
            with self._lock:
                self._residents.pop(key, None)
                idle = [other for other, resident in self._residents.items() if not resident.busy]
                while idle and not self._fits(share):
                    self._residents.pop(idle.pop(0)).release()
                if self._fits(share):
                    self._residents[key] = _Resident(
                        share, release, threading.current_thread(), time.monotonic()
                    )
                    return
            time.sleep(0.05)

    def _fits(self, share: float) -> bool:
        return share + sum(resident.share for resident in self._residents.values()) <= 1 + 1e-9
