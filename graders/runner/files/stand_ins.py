"""Python's file functions, extended to the paths that the decider shares. Any other path goes to the kernel."""

import errno
import io
import mmap
import os
import stat
import zlib
from collections.abc import Callable, Iterator
from functools import wraps
from types import SimpleNamespace
from typing import Any, Self

from graders.runner.files.requests import shared
from graders.runner.replacing import replace_everywhere

# Not O_RDWR, since "r+" is often used just to read. The descriptor is read-only all the same.
_CHANGES_FILE = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# Kept in an object, since a module's own names for them are replaced too.
_real = SimpleNamespace(open=open, fstat=os.fstat, getcwd=os.getcwd)


def install() -> None:
    """Call it before importing any library, since some keep the functions that they find, as NumPy keeps `open`."""
    by_path: list[tuple[Callable[..., Any], Callable[..., Any]]] = [
        (open, _open),
        (io.open_code, lambda path: _open(path, "rb")),
        (os.open, _open_descriptor),
        (os.stat, _stat),
        (os.lstat, _stat),
        (os.access, _access),
        (os.chdir, _change_folder),
        (os.listdir, _list),
        (os.scandir, _Scan),
    ]
    stand_ins: dict[object, object] = {real: _for_shared_paths(real, stand_in) for real, stand_in in by_path}
    replace_everywhere(stand_ins | {os.fstat: _fstat, os.getcwd: _getcwd, mmap.mmap: _Map})


def _for_shared_paths(real: Callable[..., Any], stand_in: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(real)
    def either(*arguments: Any, **options: Any) -> Any:
        path = arguments[0] if arguments else options.get("file", options.get("path"))
        is_shared = shared.full_path("." if path is None else path) and options.get("dir_fd") is None
        return (stand_in if is_shared else real)(*arguments, **options)

    return either


def _open(file: Any, *arguments: Any, **options: Any) -> Any:
    return _real.open(file, *arguments, **{"opener": _open_descriptor} | options)


def _open_descriptor(path: Any, flags: int, *_: object, **__: object) -> int:
    if flags & _CHANGES_FILE:
        raise PermissionError(errno.EACCES, "Files can only be read here", os.fspath(path))
    return shared.open(path)


def _stat(path: Any, **_: object) -> os.stat_result:
    found = shared.look_up("stat", path)
    inode = zlib.crc32(os.fsencode(shared.full_path(path) or ""))
    return _status(stat.S_IFDIR | 0o555 if found.is_folder else stat.S_IFREG | 0o444, found.size, found.modified, inode)


def _status(mode: int, size: int, modified: float = 0, inode: int = 0) -> os.stat_result:
    nanoseconds = dict.fromkeys(("st_atime_ns", "st_mtime_ns", "st_ctime_ns"), int(modified * 1e9))
    fields = (mode, inode, 0, 1, 0, 0, size, modified, modified, modified)
    return os.stat_result(fields, nanoseconds | {"st_blksize": io.DEFAULT_BUFFER_SIZE})


def _fstat(fd: int) -> os.stat_result:
    """Without Landlock the kernel refuses this, since the same system call would tell of any path."""
    try:
        status: os.stat_result = _real.fstat(fd)
    except PermissionError:
        position, size = os.lseek(fd, 0, os.SEEK_CUR), os.lseek(fd, 0, os.SEEK_END)
        os.lseek(fd, position, os.SEEK_SET)
        return _status(stat.S_IFREG | 0o444, size)
    return status


class _Map(mmap.mmap):
    """Finds the length of a whole file in a way that works without Landlock."""

    def __new__(cls, fileno: int, length: int, *arguments: Any, **options: Any) -> Self:
        if length == 0 and fileno >= 0:
            length = _fstat(fileno).st_size - options.get("offset", 0)
        return super().__new__(cls, fileno, length, *arguments, **options)


def _access(path: Any, mode: int, **_: object) -> bool:
    try:
        return _stat(path).st_mode & mode == mode
    except OSError:
        return False


def _change_folder(path: Any) -> None:
    shared.look_up("list", path)  # This refuses what is not a folder.
    shared.current_folder = shared.full_path(path) or shared.current_folder


def _getcwd() -> str:
    return shared.current_folder if shared.has_working_folder else str(_real.getcwd())


def _list(path: Any = None) -> list[Any]:
    names = shared.look_up("list", path or ".").names
    return list(names) if isinstance(path, bytes) else list(map(os.fsdecode, names))


class _Entry:
    """What `os.DirEntry` is for a real folder."""

    def __init__(self, folder: Any, name: Any) -> None:
        self.name = name
        self.path = os.path.join(folder, name)  # noqa: PTH118

    def __fspath__(self) -> Any:
        return self.path

    def stat(self, **_: object) -> os.stat_result:
        return _stat(self.path)

    def inode(self) -> int:
        return self.stat().st_ino

    def is_dir(self, **_: object) -> bool:
        return shared.look_up("stat", self.path).is_folder

    def is_file(self, **_: object) -> bool:
        return not self.is_dir()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink


class _Scan(Iterator[_Entry]):
    """What `os.scandir` gives."""

    def __init__(self, path: Any = None) -> None:
        self._entries = iter([_Entry(path or ".", name) for name in _list(path)])

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def close(self, *_: object) -> None:
        self._entries = iter(())

    __exit__ = close
