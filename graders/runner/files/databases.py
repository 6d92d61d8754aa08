"""Lets `sqlite3` connect to a database among the exercise's files.

SQLite opens paths from C, where they are not seen, so a connection gets a copy in memory.
"""

import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from graders.runner.files.requests import shared
from graders.runner.replacing import replace_in

_MODULES = ("_sqlite3", "sqlite3.dbapi2", "sqlite3")
# These two bytes of the header choose the kind of journal. A database in memory cannot have a write-ahead log.
_JOURNAL_BYTES, _ROLLBACK_JOURNAL = slice(18, 20), b"\1\1"


def enable() -> None:
    """Replaces `connect` now if it is loaded, and otherwise on its import, which most programs never make."""
    if "sqlite3" in sys.modules:
        _replace_connect()
    else:
        sys.meta_path.insert(0, _OnImport())


class _OnImport:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "sqlite3":
            _replace_connect()


def _replace_connect() -> None:
    real = import_module("_sqlite3").connect
    replace_in([sys.modules[name] for name in _MODULES if name in sys.modules], {id(real): partial(_connect, real)})


def _connect(real: Any, database: Any, *arguments: Any, **options: Any) -> Any:
    path = unquote(urlsplit(database).path) if options.get("uri") and isinstance(database, str) else database
    if path == ":memory:" or "mode=memory" in str(database) or not shared.full_path(path):
        return real(database, *arguments, **options)
    content = bytearray(Path(path).read_bytes())
    connection = real(":memory:", *arguments, **options)
    if content:
        content[_JOURNAL_BYTES] = _ROLLBACK_JOURNAL
        connection.deserialize(content)
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection
