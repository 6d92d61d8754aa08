"""A backup is an SQLite file, whichever database the site uses. Restoring one also moves a site between the two."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, func, insert, select
from sqlmodel import Session

from app.errors import Refusal
from app.server.schema import metadata
from app.storage.database import FILE_NAME, Database

_ROWS_AT_ONCE = 2000


def back_up(database: Database, target: Path) -> None:
    """A copy as of one moment, while the site goes on serving. The file appears only once it is whole."""
    if target.exists():
        raise Refusal(409, f"{target} exists already. A backup never overwrites.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy = Path(scratch, FILE_NAME)
        with database.engine.connect() as source:
            if database.is_shared:
                with closing(Database(copy.parent)) as spare, spare.write() as session:
                    _copy_rows(source.execution_options(isolation_level="REPEATABLE READ"), session)
            else:
                source.exec_driver_sql("VACUUM INTO ?", (str(copy),))
        copy.chmod(0o600)
        copy.rename(target)


def restore(backup: Path, database: Database) -> None:
    """All of it or none. The backup is left as it is; an older one is brought up to date in a scratch copy."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            with closing(sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)) as original:
                original.execute("SELECT version_num FROM alembic_version")
                original.execute("VACUUM INTO ?", (str(Path(scratch, FILE_NAME)),))
        except sqlite3.Error as error:
            raise Refusal(422, f"{backup} is not a backup of Subgrader: {error}.") from None
        with closing(Database(Path(scratch))) as spare, spare.engine.connect() as source, database.write() as session:
            if any(session.connection().execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
                raise Refusal(409, "The database is not empty. Restore into a new data folder or database.")
            _copy_rows(source, session)
            if database.is_shared:
                _advance_sequences(session.connection())


def _copy_rows(source: Connection, target: Session) -> None:
    for table in metadata.sorted_tables:
        query = select(table)
        if "merged_into" in table.c:  # An account has to be there before the guests that were merged into it.
            query = query.order_by(table.c.merged_into.is_not(None))
        for rows in source.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)).mappings().partitions():
            target.connection().execute(insert(table), list(map(dict, rows)))


def _advance_sequences(connection: Connection) -> None:
    for table in metadata.sorted_tables:
        if (key := table.autoincrement_column) is not None:
            connection.execute(select(func.setval(func.pg_get_serial_sequence(table.name, key.name), func.max(key))))
