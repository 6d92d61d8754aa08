"""Asks the decider about the files that it shares with this fork."""

import errno
import os
import socket
from array import array
from functools import cache
from typing import Any

import msgspec

from graders.runner import channel
from graders.runner.protocol import WORKING_FOLDER, FileReply, FileRequest, FileVerb, frame

_REPLIES = msgspec.msgpack.Decoder(FileReply)
_DESCRIPTOR_SPACE = socket.CMSG_LEN(array("i").itemsize)
_LONGEST_PATH = 4096


class Shared:
    """What the decider shares. In the fork server it is nothing, and every stand-in does as its original does."""

    def __init__(self) -> None:
        self.has_working_folder = False
        # Where a relative path starts.
        self.current_folder = "/"
        self._roots: tuple[str, ...] = ()
        self._connection: socket.socket | None = None
        self._ticket = b""

    def connect(self, connection: socket.socket, libraries: list[str]) -> None:
        self._connection = connection
        self._roots = tuple(f"{path}/" for path in libraries)

    def enter_working_folder(self) -> None:
        self.has_working_folder = True
        self._roots += (f"{WORKING_FOLDER}/",)
        self.return_to_start()

    def return_to_start(self) -> None:
        self.current_folder = WORKING_FOLDER if self.has_working_folder else "/"

    def full_path(self, path: Any) -> str | None:
        """The absolute form of a path that the decider answers for, or None for any other path and for a descriptor."""
        if not self._roots or not isinstance(path, str | bytes | os.PathLike) or not (name := os.fsdecode(path)):
            return None
        full = os.path.normpath(os.path.join(self.current_folder, name))  # noqa: PTH118
        return full if f"{full}/".startswith(self._roots) else None

    def open(self, path: Any) -> int:
        """A read-only descriptor, with a position of its own."""
        reply, descriptor = self._ask("open", self.full_path(path))
        _raise_if_refused(reply.error or (errno.EMFILE if descriptor is None else 0), path)
        assert descriptor is not None
        return descriptor

    def look_up(self, verb: FileVerb, path: Any) -> FileReply:
        reply = self._remembered(verb, self.full_path(path))
        _raise_if_refused(reply.error, path)
        return reply

    @cache  # noqa: B019 - There is one instance, which lasts as long as the process.
    def _remembered(self, verb: FileVerb, path: str) -> FileReply:
        return self._ask(verb, path)[0]

    def _ask(self, verb: FileVerb, path: str | None) -> tuple[FileReply, int | None]:
        assert self._connection is not None and path is not None
        if len(path) > _LONGEST_PATH:
            return FileReply(errno.ENAMETOOLONG), None
        channel.write(frame(FileRequest(verb, os.fsencode(path), self._ticket)))
        first, attached, _, _ = self._connection.recvmsg(1, _DESCRIPTOR_SPACE)
        reply = _REPLIES.decode(channel.read_frame(first))
        self._ticket = reply.ticket
        return reply, next((each for _, _, data in attached for each in array("i", data)), None)


def _raise_if_refused(error: int, path: Any) -> None:
    if error:
        raise OSError(error, os.strerror(error), os.fspath(path))


shared = Shared()
