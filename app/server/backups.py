"""Backs up and restores a site. A backup is always an SQLite file, so restoring also moves a site between databases.

The work is done in files that have no name, so however a command ends, the kernel removes its copy of the data.
"""

import errno
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, cast

from sqlalchemy import Connection, LargeBinary, StaticPool, create_engine, func, insert, select

from app.errors import Refusal
from app.server.schema import metadata
from app.storage.database import Database, migrate

_ROWS_AT_ONCE = 2000
# Of a table that holds files, whose rows are large.
_PIECES_AT_ONCE = 4
# Two bytes of SQLite's header, and their values in a file that has no write-ahead log beside it.
_JOURNAL_MODE_AT, _WITHOUT_LOG = 18, b"\1\1"


def back_up(database: Database, target: Path) -> None:
    """Copies the database as of one moment, while the site goes on serving. The file appears only once it is whole."""
    if target.exists():
        raise Refusal(409, f"{target} exists already. A backup never overwrites.")
    with _nameless_database(target.parent) as (scratch, content), database.engine.connect() as source:
        if database.is_shared:
            with _up_to_date(scratch, "The backup") as copy:
                _copy_rows(source.execution_options(isolation_level="REPEATABLE READ"), copy)
        else:
            cast(sqlite3.Connection, source.connection.driver_connection).backup(scratch)
            os.pwrite(content.fileno(), _WITHOUT_LOG, _JOURNAL_MODE_AT)
        with _appearing_whole(target) as file:
            shutil.copyfileobj(content, file)


def restore(backup: Path, database: Database) -> set[str]:
    """Fills an empty database from a backup, wholly or not at all. Gives the columns in which it replaced a NUL."""
    # With no name, SQLite makes a temporary file and unlinks it at once.
    with closing(sqlite3.connect("", isolation_level=None)) as scratch:
        try:
            with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as original:
                original.execute("SELECT version_num FROM alembic_version").fetchall()
                original.backup(scratch)
        except sqlite3.Error as error:
            raise Refusal(422, f"{backup} is not a backup of Subgrader: {error}.") from None
        with _up_to_date(scratch, str(backup)) as source, database.write() as session:
            target = session.connection()
            if any(target.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
                raise Refusal(409, "The database is not empty. Restore into a new data folder or database.")
            mended = _copy_rows(source, target)
            if database.is_shared:
                _advance_sequences(target)
            return mended


@contextmanager
def _nameless_database(folder: Path) -> Iterator[tuple[sqlite3.Connection, IO[bytes]]]:
    """An empty database, and its file. SQLite needs a name to open it by, which is gone before anything is written."""
    descriptor, name = tempfile.mkstemp(dir=folder)
    with os.fdopen(descriptor, "rb") as content, closing(sqlite3.connect(name, isolation_level=None)) as scratch:
        Path(name).unlink()
        scratch.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        yield scratch, content


@contextmanager
def _appearing_whole(target: Path) -> Iterator[IO[bytes]]:
    """A private file that gets its name once it is written and on disk."""
    try:
        descriptor, partial = os.open(target.parent, os.O_TMPFILE | os.O_WRONLY, 0o600), None
    except OSError as error:
        if error.errno not in (errno.EOPNOTSUPP, errno.EISDIR):
            raise
        # Some file systems, such as NFS, cannot name a file later.
        descriptor, partial = tempfile.mkstemp(".partial", f"{target.name}.", target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
            if partial:
                Path(partial).rename(target)
            else:
                # The absolute path makes the descriptor moot, but without one Python does not follow the link.
                os.link(f"/proc/self/fd/{descriptor}", target, src_dir_fd=descriptor)
    finally:
        if partial:
            Path(partial).unlink(missing_ok=True)


@contextmanager
def _up_to_date(scratch: sqlite3.Connection, name: str) -> Iterator[Connection]:
    scratch.execute("PRAGMA foreign_keys = ON")
    with create_engine("sqlite://", creator=lambda: scratch, poolclass=StaticPool).begin() as connection:
        connection.exec_driver_sql("BEGIN")
        migrate(connection, name)
        yield connection


def _copy_rows(source: Connection, target: Connection) -> set[str]:
    """Copies every table. Gives the columns in which it replaced a NUL, which PostgreSQL cannot store."""
    mended = set()
    for table in metadata.sorted_tables:
        query = select(table)
        if "merged_into" in table.c:  # An account has to be there before the guests that were merged into it.
            query = query.order_by(table.c.merged_into.is_not(None))
        at_once = _PIECES_AT_ONCE if any(isinstance(each.type, LargeBinary) for each in table.c) else _ROWS_AT_ONCE
        for batch in source.execute(query.execution_options(yield_per=at_once)).partitions():
            rows = [dict(zip(table.c.keys(), values, strict=True)) for values in batch]
            for row in rows if target.dialect.name == "postgresql" else ():
                for column, value in row.items():
                    if isinstance(value, str) and "\0" in value:
                        row[column] = value.replace("\0", "\ufffd")
                        mended.add(f"{table.name}.{column}")
            target.execute(insert(table), rows)
    return mended


def _advance_sequences(connection: Connection) -> None:
    for table in metadata.sorted_tables:
        if (key := table.autoincrement_column) is not None:
            connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), func.max(key))))
