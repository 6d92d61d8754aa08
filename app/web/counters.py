"""Where one server keeps its rate limits' counts.

The library's own store starts a thread every 10 ms to look through its keys, of which a rush has thousands.
"""

import threading
import time

from limits.storage import Storage

_TIDY_SECONDS = 60


class Counters(Storage):
    STORAGE_SCHEME = None

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()
        self._windows: dict[str, tuple[int, float]] = {}
        self._tidied = time.time()

    @property
    def base_exceptions(self) -> tuple[type[Exception], ...]:
        return ()

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        now = time.time()
        with self._lock:
            if now - self._tidied > _TIDY_SECONDS:
                self._windows = {name: window for name, window in self._windows.items() if window[1] > now}
                self._tidied = now
            count, ends = self._window(key)
            self._windows[key] = (count + amount, ends if count else now + expiry)
        return count + amount

    def get(self, key: str) -> int:
        return self._window(key)[0]

    def get_expiry(self, key: str) -> float:
        return self._window(key)[1]

    def clear(self, key: str) -> None:
        with self._lock:
            self._windows.pop(key, None)

    def reset(self) -> None:
        self._windows = {}

    def check(self) -> bool:
        return True

    def _window(self, key: str) -> tuple[int, float]:
        now = time.time()
        count, ends = self._windows.get(key, (0, now))
        return (count, ends) if ends > now else (0, now)
