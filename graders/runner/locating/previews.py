"""Evaluates many versions of one expression where it stands in a running program, at a fraction of a run's cost."""

import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

import numpy as np

from graders.runner.code_records import Preview
from graders.runner.locating import recording
from graders.runner.locating.line_limit import LineLimit, OutOfLines
from graders.runner.protocol import PROGRAM_FILE


class SeenEnough(BaseException):
    """The run has passed the last visit at which the expression is evaluated."""


class _Version:
    def __init__(self, text: str) -> None:
        self.code: CodeType | None = None
        with suppress(SyntaxError):
            # An assignment in evaluated code would not reach the program's variables.
            self.code = None if ":=" in text else compile(f"({text})", PROGRAM_FILE, "eval", dont_inherit=True)
        self.first: object = None
        self.fingerprint, self.stops, self.is_known = 1, False, self.code is not None


class Previewer:
    """`texts` are the expression as it is, and then its versions. They are evaluated on the numbered `visits`."""

    def __init__(self, texts: Sequence[str], visits: Collection[int], most_lines: int) -> None:
        self._versions = [*map(_Version, texts), _Version(texts[0])]
        self._visits, self._most_lines = visits, most_lines
        self._count = self.lines_run = 0

    def visit(self, frame: FrameType) -> object:
        """Gives the expression's own value, for the program to go on with."""
        self._count += 1
        scope = scope_of(frame)
        if self._count in self._visits:
            for version in self._versions:
                if version.is_known and not version.stops:
                    self._evaluate(version, scope)
        if self._count == max(self._visits) or not (own := self._versions[0].code):
            raise SeenEnough
        return eval(own, scope)

    def previews(self) -> list[Preview]:
        """One for each text; none if it was not reached, or if evaluating it changes what it gives."""
        *versions, again = self._versions
        if self._count < max(self._visits) or (again.fingerprint, again.stops) != (
            versions[0].fingerprint,
            versions[0].stops,
        ):
            return []
        counts, form = Counter[int](), _form(versions[0].first)
        previews = []
        for version in versions:
            counts[version.fingerprint] += 1
            is_new = counts[version.fingerprint] == 1 and not version.stops
            digest = recording.digest_of(recording.plain(version.first)) if is_new else 0
            fingerprint = version.fingerprint if version.is_known else 0
            previews.append(Preview(version.stops, fingerprint, digest, _form(version.first) == form))
        return previews

    def usable_code(self) -> list[CodeType | None]:
        """For each text, its code if that was seen to work in the program's frame."""
        return [each.code if each.is_known and not each.stops else None for each in self._versions[:-1]]

    def _evaluate(self, version: _Version, scope: dict[str, Any]) -> None:
        assert version.code
        try:
            with LineLimit(self._most_lines) as lines:
                value = eval(version.code, scope)
        except NameError:
            version.is_known = False  # A frame holds only those variables of an outer function that it uses.
        except (Exception, OutOfLines):
            # Later visits see what the unedited code has left, which the edited code might not.
            version.stops, version.is_known = self._count == 1, self._count == 1
        else:
            kept = recording.kept(value)
            version.first = kept if self._count == 1 else version.first
            version.fingerprint = zlib.crc32(_exactly(kept), version.fingerprint) or 1
            version.is_known = not isinstance(kept, bytes) or _is_plain(kept)
        self.lines_run += lines.run


def scope_of(frame: FrameType) -> dict[str, Any]:
    """As one table, since a comprehension in evaluated code sees only the global one."""
    return frame.f_globals | frame.f_locals


@lru_cache(256)
def _is_plain(encoded: bytes) -> bool:
    """Two functions or iterators are encoded alike, however they differ."""
    return bool(recording.digest_of(recording.plain(encoded)))


def _exactly(kept: object) -> bytes:
    if isinstance(kept, np.ndarray):
        return f"{kept.dtype.char}{kept.shape}".encode() + kept.tobytes()
    return kept if isinstance(kept, bytes) else repr(kept).encode()


def _form(kept: object) -> object:
    return None if isinstance(kept, bytes) else getattr(kept, "shape", ())
