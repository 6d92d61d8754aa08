"""Keeps this machine's copies of exercises' files, each under its digest, so that one copy serves every grading."""

import hashlib
import os
import secrets
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from graders.limits import MIB
from graders.spec.files import Content

PIECE_BYTES = 2 * MIB
_UNUSED_SECONDS = 7 * 24 * 3600
_TOUCH_SECONDS = 3600


class ContentCache:
    """Anything in it can be fetched again. Safe to share between threads and processes."""

    def __init__(self, folder: Path) -> None:
        self._root = folder.absolute()
        self._fetching: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    @cached_property
    def _folder(self) -> Path:
        """Its name is random, or a submission could test a guess at a secret by asking if a path exists."""
        return min(self._root.glob("*/"), default=self._root / secrets.token_hex(16))

    def path(self, content: Content, fetch: Callable[[Content], Iterable[bytes]] = lambda _: ()) -> Path:
        """Where the content is, once it has been fetched. Raises OSError if it cannot be had whole."""
        path = self._folder / bytes.fromhex(content.digest).hex()
        if not _is_at_hand(path, content):
            with self._fetching[content.digest]:
                if not _is_at_hand(path, content):
                    self._write(path, content, fetch(content))
        return path

    @contextmanager
    def scratch_file(self) -> Iterator[Path]:
        """An empty, private file on the cache's disk, which is removed afterwards."""
        for folder in (self._root, self._folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(".partial", dir=self._folder)
        os.close(descriptor)
        try:
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)

    def prune(self, keep: Collection[str] = ()) -> None:
        """Removes whatever has not been used for a week, but for these digests."""
        for path in self._root.glob("*/*"):
            with suppress(OSError):
                if path.name not in keep and time.time() - path.stat().st_mtime > _UNUSED_SECONDS:
                    path.unlink()

    def _write(self, path: Path, content: Content, pieces: Iterable[bytes]) -> None:
        digest = hashlib.sha256()
        with self.scratch_file() as scratch, scratch.open("wb") as file:
            for piece in pieces:
                digest.update(piece)
                file.write(piece)
            if digest.hexdigest() != content.digest:
                raise OSError(0, "its content has changed or is missing")
            file.flush()
            os.fsync(file.fileno())
            scratch.replace(path)


def pieces_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        while piece := file.read(PIECE_BYTES):
            yield piece


def _is_at_hand(path: Path, content: Content) -> bool:
    try:
        status = path.stat()
    except FileNotFoundError:
        return False
    if time.time() - status.st_mtime > _TOUCH_SECONDS:  # For `prune`, since many disks keep no time of access.
        os.utime(path)
    return status.st_size == content.size
