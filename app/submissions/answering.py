"""A worker's answer to one request, for which it first fetches the files that it does not have."""

from collections.abc import Callable, Iterator
from typing import Any

from app.submissions.workers import ReadPiece
from graders import ContentCache, Grader, answer_encoded
from graders.spec import Content


def answer(
    grader: Grader, cache: ContentCache, message: Any, is_cancelled: Callable[[], bool], read_piece: ReadPiece
) -> object:
    def fetch(content: Content) -> Iterator[bytes]:
        cache.prune()
        offset = 0
        while offset < content.size and (piece := read_piece(content.digest, offset)):
            offset += len(piece)
            yield piece

    return answer_encoded(grader, message, is_cancelled, cache, fetch)
