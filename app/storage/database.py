"""SQLite in WAL mode, or PostgreSQL, brought up to date when it is opened."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from app.errors import Refusal, needs_cluster_extra
from app.settings import Settings

_T = TypeVar("_T")
FILE_NAME = "subgrader.sqlite3"
_PRAGMAS = ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON")
_BUSY_SECONDS = 30
_WRITE_LOCK = 0x5375626772  # Any number that no other program in the database uses.


class Database:
    """Writes take turns, on both databases, so that code which reads and then writes is right on both."""

    def __init__(self, folder: Path, url: str | None = None) -> None:
        self.is_shared = url is not None
        # Threads queue here, which is quicker and fairer than the database's own waiting.
        self._writing = threading.Lock()
        where = "at the database URL" if url else f"in {folder}"
        try:
            self.engine = _postgresql(url) if url else _sqlite(folder)
            with self.write() as session:
                command.upgrade(migration_config(session.connection()), "head")
        except (OSError, SQLAlchemyError) as error:
            raise Refusal(500, f"The database {where} cannot be opened: {getattr(error, 'orig', error)}") from error
        except CommandError as error:
            raise Refusal(500, f"The database {where} is from a newer Subgrader. Upgrade this one.") from error

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.data, settings.database_url.get_secret_value() if settings.database_url else None)

    def read(self) -> Session:
        return Session(self.engine, expire_on_commit=False)

    async def quick_read(self, look_up: Callable[[Session], _T]) -> _T:
        """For a few rows by key. SQLite gives them sooner than another thread could be woken."""

        def run() -> _T:
            with self.read() as session:
                return look_up(session)

        return await asyncio.to_thread(run) if self.is_shared else run()

    @contextmanager
    def write(self, *, is_repeatable: bool = False) -> Iterator[Session]:
        """A transaction that is on disk when the block ends; or soon after, if it would be repeated when lost."""
        with self._writing, self.read() as session, session.begin():
            connection = session.connection()
            if self.is_shared:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
            else:
                connection.exec_driver_sql(f"PRAGMA synchronous = {'NORMAL' if is_repeatable else 'FULL'}")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield session

    def close(self) -> None:
        self.engine.dispose()


def migration_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "app.storage:migrations")
    return config


def _sqlite(folder: Path) -> Engine:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # With the driver's own transaction handling off, BEGIN is ours to send, and covers DDL too.
    engine = create_engine(
        URL.create("sqlite", database=str(folder / FILE_NAME)),
        connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
        pool_size=8,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )
    event.listen(engine, "connect", _configure)
    return engine


def _postgresql(url: str) -> Engine:
    with needs_cluster_extra():
        return create_engine(
            make_url(url).set(drivername="postgresql+psycopg"),
            # The lock would otherwise outlive a server that froze while holding it.
            connect_args={"connect_timeout": 5, "options": "-c idle_in_transaction_session_timeout=300s"},
            pool_size=8,
            max_overflow=16,
            pool_pre_ping=True,
            hide_parameters=True,
        )


def _configure(connection: Any, _record: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
