"""Fails any statement that SQLite 3.34, the oldest that we support, would not run. CI's own SQLite is newer."""

import re
import sqlite3

from sqlalchemy import Engine, event

# From SQLite's release notes, 3.35 onwards. The mathematical functions came with 3.35.
_NEWER = re.compile(
    r"\b(RETURNING|DROP COLUMN|MATERIALIZED|(RIGHT|FULL)( OUTER)? JOIN|IS (NOT )?DISTINCT FROM|\) STRICT)\b|->>?"
    r"|\b(ceil|ceiling|floor|trunc|sign|pow|power|sqrt|exp|ln|log|mod|unixepoch|timediff|format|concat|concat_ws"
    r"|string_agg|octet_length|unhex|jsonb\w*)\(",
    re.IGNORECASE,
)


def enforce():
    # SQLAlchemy goes by this in choosing what to send.
    sqlite3.dbapi2.sqlite_version_info = (3, 34, 0)

    @event.listens_for(Engine, "before_cursor_execute")
    def refuse_newer(connection, _cursor, statement, *_):
        if connection.dialect.name == "sqlite" and (found := _NEWER.search(statement)):
            raise AssertionError(f"SQLite 3.34 has no {found[0]}: {statement}")
