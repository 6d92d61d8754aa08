"""Sends files that users supplied, in ways that a browser will not run."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import FileResponse, StreamingResponse

from app.errors import Refusal
from graders import pieces_of
from graders.spec import ExerciseFile, picture_type

# An SVG can hold scripts. In an <img> they never run, and this stops them where it is opened by its address.
_PICTURE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
    # Its address holds its digest, so it never changes.
    "Cache-Control": "private, max-age=3600",
}
# Keeps the server from compressing hundreds of megabytes for each learner, which would also hide the length.
AS_IT_IS = {"Content-Encoding": "identity"}


def attachment(file: ExerciseFile) -> Response:
    name = PurePosixPath(file.name).name
    return FileResponse(local_path(file), headers=AS_IT_IS, media_type="application/octet-stream", filename=name)


def picture(files: Iterable[ExerciseFile], digest: str) -> Response:
    """The picture among these files that has the digest."""
    for file in files:
        if file.digest == digest and (media_type := picture_type(file.name)):
            return FileResponse(local_path(file), headers=_PICTURE_HEADERS, media_type=media_type)
    raise Refusal(404, "There is no such picture.")


def archive(name: str, files: Iterable[ExerciseFile], texts: dict[str, str], *, is_compressed: bool) -> Response:
    """A zip of files and texts by name, which is written as it is sent."""
    members: dict[str, Iterable[bytes]] = {each: [text.encode()] for each, text in texts.items()}
    members |= {file.name: pieces_of(local_path(file)) for file in files}
    headers = {"Content-Disposition": f'attachment; filename="{quote(name)}.zip"'} | AS_IT_IS
    return StreamingResponse(_zipped(members, int(is_compressed)), headers=headers, media_type="application/zip")


def local_path(file: ExerciseFile) -> Path:
    try:
        return file.path
    except OSError as error:
        raise Refusal(503, f"The server cannot read `{file.name}` just now: {error.strerror}.") from None


class _Outlet(io.RawIOBase):
    """Holds what has been written to it until that is taken."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = self._written, bytearray()
        return bytes(taken)


def _zipped(members: dict[str, Iterable[bytes]], level: int) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=level) as zipped:
        for name, pieces in members.items():
            with zipped.open(name, "w") as member:
                for piece in pieces:
                    member.write(piece)
                    yield outlet.take()
    yield outlet.take()
