"""Reads an uploaded zip of an exercise, or of a notebook, with its files."""

import io
import stat
import zipfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from app.authoring.studio import draft_files
from app.errors import Refusal
from app.site import Site
from graders import PIECE_BYTES
from graders.limits import FILES_BYTES, FILES_COUNT, MIB
from graders.spec import SUFFIXES, Content, ExerciseError, is_clutter, named_in, read_text

# With room for the exercise file and the zip's own records.
MOST_BYTES = FILES_BYTES + MIB - 1
# The others cannot be unpacked a bounded piece at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_IS_ENCRYPTED = 1
_MOST_EXERCISES = 20


class Unpacked(NamedTuple):
    # The exercise file's name, less its suffix.
    stem: str
    text: str
    files: dict[str, Content]


def unpack(site: Site, upload: BinaryIO, exercise_id: str) -> Unpacked:
    """Stores the files that are beside the zip's exercise file. Nothing is written under a name from the zip."""
    with _opened(upload) as zipped:
        own, text = _exercise_file(zipped, _members(zipped), exercise_id)
        members = _members(zipped, {own.parent / name for name in named_in(text)})
        beside = {}
        for path, member in members.items():
            if not path.is_relative_to(own.parent):
                raise _refusal(f"`{path}` is outside the folder of `{own}`, so the exercise could not use it.")
            if path != own:
                beside[draft_files.checked_name(str(path.relative_to(own.parent)), exercise_id or own.stem)] = member
        draft_files.check_fit({name: member.file_size for name, member in beside.items()})
        files = {name: site.library.contents.put(partial(_pieces, zipped, each)) for name, each in beside.items()}
        return Unpacked(own.stem, text, files)


def extract(upload: BinaryIO, folder: Path) -> list[PurePosixPath]:
    """Writes the zip's files into an empty folder, and gives their paths in it."""
    with _opened(upload) as zipped:
        members = _members(zipped)
        draft_files.check_fit({str(path): member.file_size for path, member in members.items()})
        for path, member in members.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            with (folder / path).open("xb") as file:
                file.writelines(_pieces(zipped, member))
        return list(members)


@contextmanager
def _opened(upload: BinaryIO) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(_BoundedReader(upload), metadata_encoding="utf-8") as zipped:  # type: ignore[arg-type]
            yield zipped
    except UnicodeDecodeError:
        raise _refusal("A name in the zip is not UTF-8. Leave out that file, and upload it under Files.") from None
    except _DAMAGE:
        raise _refusal("That is not a zip file, or it is damaged.") from None


class _BoundedReader(io.BufferedReader):
    """The library reads a zip's whole list of members in one call, and a list of millions would fill the memory."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > PIECE_BYTES + MIB:
            raise _too_many()
        return super().read(size)


def _members(zipped: zipfile.ZipFile, named: Collection[PurePosixPath] = ()) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """The zip's files by path, less hidden files and the like, unless they are among those named."""
    members = {}
    for member in zipped.infolist():
        if member.filename.endswith(("/", "\\")):
            continue
        path = PurePosixPath(draft_files.checked_name(member.filename, ""))
        if any(map(is_clutter, path.parts)) and path not in named:
            continue
        if stat.S_ISLNK(member.external_attr >> 16):
            raise _refusal(f"`{path}` is a link. Put the file itself in the zip.")
        if member.flag_bits & _IS_ENCRYPTED or member.compress_type not in _METHODS:
            raise _refusal("Make the zip with no password, and with the ordinary compression (Deflate).")
        if member.header_offset < 0:
            raise zipfile.BadZipFile
        if path in members:
            raise _refusal(f"The zip holds `{path}` twice.")
        members[path] = member
    if len(members) > FILES_COUNT + 1:
        raise _too_many()
    return members


def _exercise_file(
    zipped: zipfile.ZipFile, members: dict[PurePosixPath, zipfile.ZipInfo], exercise_id: str
) -> tuple[PurePosixPath, str]:
    """The path and text of the YAML nearest the top that no other names as its data."""
    found = [path for path in members if path.suffix.lower() in SUFFIXES]
    top = min((len(path.parts) for path in found), default=0)
    texts, faults = {}, []
    for path in [path for path in found if len(path.parts) == top][:_MOST_EXERCISES]:
        with zipped.open(members[path]) as file:
            try:
                texts[path] = read_text(file, str(path))  # type: ignore[arg-type]
            except ExerciseError as error:
                faults.append(str(error))
    data = {path.parent / name for path, text in texts.items() for name in named_in(text) if name != path.name}
    own = [path for path in texts if path.stem == exercise_id] or [path for path in texts if path not in data]
    if not own:
        raise _refusal(faults[0] if faults else "The zip holds no exercise file. Upload data alone under Files.")
    if len(own) > 1:
        raise _refusal(f"The zip holds more than one exercise: `{own[0]}` and `{own[1]}`. Make a zip of each.")
    return own[0], texts[own[0]]


def _pieces(zipped: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    with zipped.open(member) as file:
        while piece := file.read(PIECE_BYTES):
            yield piece


def _too_many() -> Refusal:
    return Refusal(413, f"The zip holds more than {FILES_COUNT} files. Pack them into fewer.", field="file")


def _refusal(cause: str) -> Refusal:
    return Refusal(422, cause, field="file")
