"""Rate limits. Those by address are wide, because a whole class may share one."""

import math
import time

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import SlidingWindowCounterRateLimiter

from app.errors import Refusal

GRADING_BY_USER = RateLimitItemPerMinute(120, namespace="grading by user")
GRADING_BY_ADDRESS = RateLimitItemPerMinute(12_000, namespace="grading by address")
SAVES_BY_USER = RateLimitItemPerMinute(300, namespace="saves by user")
NEW_GUESTS_BY_ADDRESS = RateLimitItemPerHour(3_000, namespace="new guests by address")
ACCOUNT_FORMS_BY_ADDRESS = RateLimitItemPerMinute(2_000, 10, namespace="account forms by address")
GUESSES_BY_ACCOUNT_AND_ADDRESS = RateLimitItemPerMinute(10, 5, namespace="guesses by account and address")
GUESSES_BY_ACCOUNT = RateLimitItemPerHour(200, namespace="guesses by account")


class Throttle:
    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self._limiter = SlidingWindowCounterRateLimiter(MemoryStorage())

    def spend(self, limit: RateLimitItem, key: str) -> None:
        if self.is_on and not self._limiter.hit(limit, key):
            seconds = max(1, math.ceil(self._limiter.get_window_stats(limit, key).reset_time - time.time()))
            raise Refusal(429, f"Too many requests. Try again in {seconds} s.", {"Retry-After": str(seconds)})

    def forget(self, limit: RateLimitItem, key: str) -> None:
        self._limiter.clear(limit, key)
