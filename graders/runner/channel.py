"""A fork's end of its socket to the decider."""

import os

from graders.runner.protocol import CHANNEL_FD, FRAME_HEADER


def read_frame(start: bytes = b"") -> bytearray:
    """The body of the next message, of which `start` has been read already. Ends the process if none will come."""
    (size,) = FRAME_HEADER.unpack(start + _read(FRAME_HEADER.size - len(start)))
    return _read(size)


def write(data: bytes) -> None:
    unsent = memoryview(data)
    while unsent:
        unsent = unsent[os.write(CHANNEL_FD, unsent) :]


def _read(size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        chunk = os.read(CHANNEL_FD, size - len(data))
        if not chunk:
            os._exit(0)
        data += chunk
    return data
