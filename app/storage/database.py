"""SQLite in WAL mode, brought up to date when it is opened."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session

from app.errors import Refusal

FILE_NAME = "subgrader.sqlite3"
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_BUSY_SECONDS = 30


class Database:
    def __init__(self, folder: Path) -> None:
        url = URL.create("sqlite", database=str(folder / FILE_NAME))
        # With the driver's own transaction handling off, BEGIN is ours to send, and covers DDL too.
        self.engine = create_engine(
            url, connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None}, pool_size=8, max_overflow=-1
        )
        event.listen(self.engine, "connect", _configure)
        # Threads queue here, which is quicker and fairer than SQLite's sleeping and retrying.
        self._writing = threading.Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.write() as session:
                command.upgrade(migration_config(session.connection()), "head")
        except (OSError, DatabaseError) as error:
            raise Refusal(500, f"The database in {folder} cannot be opened: {getattr(error, 'orig', error)}") from error
        except CommandError as error:
            raise Refusal(500, f"The database in {folder} is from a newer Subgrader. Upgrade this one.") from error

    def read(self) -> Session:
        return Session(self.engine, expire_on_commit=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that is on disk when the block ends."""
        with self._writing, self.read() as session, session.begin():
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            yield session

    def close(self) -> None:
        self.engine.dispose()


def migration_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "app.storage:migrations")
    return config


def _configure(connection: Any, _record: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
