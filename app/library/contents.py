"""Stores exercises' files by content.

What the studio is given goes into the database, in pieces, so that every server and every backup has it. A server
reads each file from its own cache, which it fills from there or from an exercise's folder.
"""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path

from sqlmodel import Session, col, delete, select

from app.library.tables import ContentPiece, StoredContent
from app.storage.columns import now
from app.storage.database import Database
from graders import PIECE_BYTES, ContentCache, pieces_of
from graders.spec import Content, ExerciseFile, Manifest, StoredFolder

# Time for an upload or a review to end, and for what it holds to be put to use.
GRACE = timedelta(hours=1)


class ContentStore:
    def __init__(self, database: Database, folder: Path) -> None:
        self._database = database
        self.cache = ContentCache(folder)
        # Where the files of exercises in folders were found.
        self.originals: dict[Content, Path] = {}

    def folder(self, manifest: Manifest) -> StoredFolder:
        return StoredFolder(manifest, self.locate)

    def files(self, manifest: Manifest) -> list[ExerciseFile]:
        return [ExerciseFile(name, content, self.locate) for name, content in manifest.items()]

    def locate(self, content: Content) -> Path:
        return self.cache.path(content, self._fetch)

    def copy_in(self, file: ExerciseFile) -> None:
        """Copies a file from an exercise's folder to this server's cache alone."""
        self.cache.path(file.content, lambda _: pieces_of(file.path))

    def put(self, open_pieces: Callable[[], Iterable[bytes]]) -> Content:
        """Stores the bytes, which it reads twice, in short transactions. Safe to repeat, and to do twice at once."""
        digest, size = hashlib.sha256(), 0
        for piece in open_pieces():
            digest.update(piece)
            size += len(piece)
        content = Content(digest.hexdigest(), size)
        self._store(content, self.cache.path(content, lambda _: open_pieces()))
        return content

    def put_copy(self, content: Content) -> None:
        """Stores a file of any exercise that the site offers."""
        self._store(content, self.locate(content))

    def discard_unused(self, digests_in_use: Callable[[Session], Collection[str]]) -> bool:
        """Deletes a piece of some content that has long been out of use. True if there may be more to delete."""
        with self._database.read() as session:
            if session.exec(select(StoredContent.digest).limit(1)).first() is None:
                return False
        with self._database.write_step() as session:
            in_use, expired = digests_in_use(session), None
            for stored in session.exec(select(StoredContent)).all():
                stored.unused_since = None if stored.digest in in_use else stored.unused_since or now()
                if stored.unused_since and now() - stored.unused_since > GRACE:
                    expired = stored
            if expired:
                numbers = _piece_numbers(session, expired.digest)
                if len(numbers) > 1:
                    is_last = col(ContentPiece.number) == max(numbers)
                    session.exec(delete(ContentPiece).where(col(ContentPiece.digest) == expired.digest, is_last))
                else:
                    session.delete(expired)
        return expired is not None

    def _store(self, content: Content, path: Path) -> None:
        with self._database.write() as session:
            session.merge(StoredContent(digest=content.digest, unused_since=now()))
            stored = _piece_numbers(session, content.digest)
        for number, piece in enumerate(pieces_of(path)):
            if number not in stored:
                with self._database.write_step() as session:
                    session.merge(ContentPiece(digest=content.digest, number=number, data=piece))

    def _fetch(self, content: Content) -> Iterator[bytes]:
        with self._database.read() as session:
            numbers = _piece_numbers(session, content.digest)
        if len(numbers) * PIECE_BYTES >= content.size:
            yield from map(partial(self._piece, content.digest), sorted(numbers))
        elif content in self.originals:
            yield from pieces_of(self.originals[content])

    def _piece(self, digest: str, number: int) -> bytes:
        with self._database.read() as session:
            piece = session.get(ContentPiece, (digest, number))
        return piece.data if piece else b""


def _piece_numbers(session: Session, digest: str) -> set[int]:
    return set(session.exec(select(ContentPiece.number).where(ContentPiece.digest == digest)))
