"""Passwords, hashed with Argon2id."""

import threading
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.errors import Refusal

SHORTEST, LONGEST = 10, 256

# OWASP's smallest recommended cost, so that a class which signs in at once is in within seconds.
_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_hashing = threading.Semaphore(2)


def hash_new(password: str, field: str = "password") -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refusal(422, f"A password needs {SHORTEST} to {LONGEST} characters.", field=field)
    with _hashing:
        return _hasher.hash(_as_bytes(password))


def matches(password: str, stored: str | None) -> bool:
    with _hashing:
        if stored is None:
            _hasher.hash("")  # Takes as long as a wrong password does.
            return False
        try:
            return _hasher.verify(stored, _as_bytes(password))
        except VerificationError:
            return False


def _as_bytes(password: str) -> bytes:
    """Encodes a password so that an accented letter is the same from every keyboard."""
    return unicodedata.normalize("NFKC", password).encode(errors="replace")
