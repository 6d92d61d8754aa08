"""Rate limits. Those by address are wide, because a whole class may share one."""

import math
import time
from contextlib import suppress

from limits import RateLimitItem, RateLimitItemPerDay, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.errors import StorageError
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

from app.errors import Refusal
from app.web.counters import Counters

GRADING_BY_USER = RateLimitItemPerMinute(120, namespace="grading by user")
GRADING_BY_ADDRESS = RateLimitItemPerMinute(12_000, namespace="grading by address")
SAVES_BY_USER = RateLimitItemPerMinute(300, namespace="saves by user")
NEW_GUESTS_BY_ADDRESS = RateLimitItemPerHour(3_000, namespace="new guests by address")
ACCOUNT_FORMS_BY_ADDRESS = RateLimitItemPerMinute(2_000, 10, namespace="account forms by address")
GUESSES_BY_ACCOUNT_AND_ADDRESS = RateLimitItemPerMinute(10, 5, namespace="guesses by account and address")
JOINS_BY_USER = RateLimitItemPerMinute(30, namespace="joins by user")
GUESSES_BY_ACCOUNT = RateLimitItemPerHour(200, namespace="guesses by account")
MAIL_BY_RECIPIENT = RateLimitItemPerHour(5, namespace="mail by recipient")
MAIL_BY_ADDRESS = RateLimitItemPerHour(600, namespace="mail by address")
INVITATIONS_BY_USER = RateLimitItemPerDay(10_000, namespace="invitations by user")


class Throttle:
    def __init__(self, is_on: bool, broker_url: str | None = None) -> None:
        """Opens the counts. With a broker, all servers share the counts. While it is down, each keeps its own."""
        self.is_on = is_on
        self._own = FixedWindowRateLimiter(Counters())
        self._shared = self._own
        if broker_url:
            storage = RedisStorage(broker_url, wrap_exceptions=True, socket_timeout=0.5, socket_connect_timeout=0.5)
            self._shared = FixedWindowRateLimiter(storage)

    def spend(self, limit: RateLimitItem, key: str, cost: int = 1) -> None:
        if self.is_on:
            try:
                _spend(self._shared, limit, key, cost)
            except StorageError:
                _spend(self._own, limit, key, cost)

    def forget(self, limit: RateLimitItem, key: str) -> None:
        self._own.clear(limit, key)
        with suppress(StorageError):
            self._shared.clear(limit, key)


def _spend(limiter: FixedWindowRateLimiter, limit: RateLimitItem, key: str, cost: int) -> None:
    if not limiter.hit(limit, key, cost=cost):
        seconds = max(1, math.ceil(limiter.get_window_stats(limit, key).reset_time - time.time()))
        raise Refusal(429, f"Too many requests. Try again in {seconds} s.", {"Retry-After": str(seconds)})
